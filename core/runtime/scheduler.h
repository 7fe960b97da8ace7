#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/runtime/node_ref.h"

namespace quadshot {

class Scheduler;

struct Tick {
    NodeRef target;
    float dt;
    Scheduler& scheduler;
};

/// A behaviour of a node. Each node runs a copy of its own.
struct Component {
    std::function<void(const Tick&)> update;
    std::string name{};
    bool enabled = true;
    int priority = 0;
};

/// Updates components by rising priority, and in order of arrival within one.
/// All of this may be called during an update: a change to a component counts at once, and a new one waits for the next
/// tick.
class Scheduler {
public:
    void add(NodeId node, Component component);
    /// These return whether the node has a component of that name.
    bool remove(NodeId node, std::string_view name);
    bool setEnabled(NodeId node, std::string_view name, bool enabled);

    void tick(NodeTree& tree, float dt);

private:
    struct Entry {
        NodeId node;
        Component component;
        bool removed = false;
    };

    Entry* find(NodeId node, std::string_view name);

    std::vector<Entry> entries_;
    std::vector<Entry> arrivals_;
    bool needsTidying_ = false;
};

}  // namespace quadshot
