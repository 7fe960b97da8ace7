#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/scene/node_tree.h"

namespace quadshot {

/// The steps between the slashes that are not escaped. They are still escaped.
std::vector<std::string_view> splitPath(std::string_view path);

/// One step of a path for a name: `/ [ ] \` are escaped.
std::string escapePathStep(std::string_view name);

/// The steps for a row of siblings with these names. Those that share a name take [i].
/// With `copies`, each name stands for that many siblings, and its step is the first one's.
std::vector<std::string> pathSteps(std::span<const std::string_view> names, std::span<const int> copies = {});

/// Turns nodes into paths such as /list/item[3]/price, and back. Each parent's children are numbered on first need.
class NodePaths {
public:
    explicit NodePaths(const NodeTree& tree) : tree_(tree) {}

    std::string of(NodeId id) const;
    /// The node at a path below `root`, or noNode. `hint` then says which step failed, and its near match.
    NodeId find(NodeId root, std::string_view path, std::string& hint) const;

private:
    const std::string& stepTo(NodeId id) const;
    NodeId childAt(NodeId parent, std::string_view step) const;

    const NodeTree& tree_;
    mutable std::unordered_map<NodeId, std::string> steps_;
    mutable std::unordered_map<NodeId, std::unordered_map<std::string, NodeId>> children_;
};

}  // namespace quadshot
