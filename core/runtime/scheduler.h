#pragma once

#include <vector>

#include "core/scene/component.h"

namespace quadshot {

/// Updates components by rising priority, and in order of arrival within one.
class Scheduler {
public:
    void add(NodeId node, Component component);
    void tick(NodeTree& tree, float dt);

private:
    struct Entry {
        NodeId node;
        Component component;
    };

    std::vector<Entry> entries_;
    bool isSorted_ = true;
};

}  // namespace quadshot
