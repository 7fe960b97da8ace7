#pragma once

#include "core/scene/node_tree.h"

namespace quadshot {

/// The node that an action or a component works on.
struct NodeRef {
    NodeTree* tree;
    NodeId id;

    const Node& node() const { return (*tree)[id]; }
    const Pose& pose() const { return node().pose; }
    Pose& editPose() const { return tree->editPose(id); }
};

}  // namespace quadshot
