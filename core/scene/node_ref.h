#pragma once

#include "core/scene/node_tree.h"

namespace quadshot {

/// The node that an action or a component works on.
struct NodeRef {
    NodeTree* tree;
    NodeId id;

    const Node& node() const { return (*tree)[id]; }
    const Transform& transform() const { return node().transform; }
    Transform& editTransform() const {
        (*tree)[id].wasPosed = true;
        return tree->editTransform(id);
    }
};

}  // namespace quadshot
