#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/invariant.h"
#include "core/scene/node.h"
#include "core/scene/node_description.h"

namespace quadshot {

/// The tree holds all the nodes of a file: its scenes and its notification node. Edits go through it, so that it knows
/// what is dirty.
class NodeTree {
public:
    /// Nodes do not move after this, and commands point into them.
    void reserve(std::size_t count) { nodes_.reserve(count); }
    /// Appends a node. Its descendants follow, and then close() is called for it.
    NodeId open(NodeId parent, const NodeDescription& description);
    void close(NodeId id);

    std::size_t size() const { return nodes_.size(); }
    Node& operator[](NodeId id) { return nodes_[id]; }
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    NodeId idOf(const Node& node) const { return static_cast<NodeId>(&node - nodes_.data()); }
    bool isWithin(NodeId id, NodeId ancestor) const { return id >= ancestor && id < nodes_[ancestor].subtreeEnd; }

    /// The children are in the order of (localZ, arrival), with attachments first.
    std::span<const NodeId> childrenOf(const Node& node) const {
        return std::span(drawingOrder_).subspan(node.firstChild, node.childCount);
    }
    /// Gives the children that are drawn after the node, so no stencil is among them.
    std::span<const NodeId> childrenInFront(NodeId id) const {
        return childrenOf(nodes_[id]).subspan(nodes_[id].behind);
    }
    /// Calls `visit(child)` in file order.
    template <typename Callback>
    void forEachChild(NodeId id, Callback callback) const {
        for (NodeId child = id + 1; child < nodes_[id].subtreeEnd; child = nodes_[child].subtreeEnd) callback(child);
    }
    /// Attachments and removed nodes do not count.
    bool hasChildren(const Node& node) const;
    /// Tells whether the node and all its ancestors are visible.
    bool isShown(NodeId id) const {
        while (id != noNode && nodes_[id].visible) id = nodes_[id].parent;
        return id == noNode;
    }
    /// Counts the nodes of a subtree that have not been removed.
    std::size_t countLive(NodeId root) const { return nodes_[root].subtreeEnd - root - countRemoved(root); }
    /// Works from the poses as they are now, whether or not a visit has seen them.
    Affine currentWorld(NodeId id) const;

    Transform& editTransform(NodeId id) {
        markDirty(id, flow::localTransform | flow::worldTransform);
        return nodes_[id].transform;
    }
    /// Also moves the children that are placed by a fraction of it.
    void setContentSize(NodeId id, Vec2 size);
    void setColor(NodeId id, Color color);
    void setVisible(NodeId id, bool visible);
    void setRunning(NodeId root, bool running);
    void remove(NodeId id);
    /// `children` are all those that are drawn after the node.
    void reorderChildren(NodeId id, std::span<const NodeId> children);
    /// Orders the node's children as if they had these local z orders.
    void sortChildren(NodeId id, const std::function<int(NodeId)>& localZOf);
    /// Draws the node's descendants layer by layer. It returns false if it is inside another such node, as roots do not
    /// nest.
    bool setLayered(NodeId id);
    /// Makes the node a layered root, and leaves the layers of its descendants to the caller.
    void holdBackChildren(NodeId id);

    void markDirty(NodeId id, FlowFlags dirtyFlags) {
        Node& node = nodes_[id];
        if ((node.flags & flow::allDirty) == 0) dirtyNodes.push_back(id);
        node.flags |= dirtyFlags;
    }

    /// These were edited since the last visit.
    std::vector<NodeId> dirtyNodes;
    /// If this is set, the last visit's commands may no longer be the ones to draw, or not in that order.
    bool structureChanged = true;

private:
    std::size_t countRemoved(NodeId root) const;
    template <typename LocalZOf>
    void order(Node& node, const LocalZOf& localZOf);

    std::vector<Node> nodes_;
    std::vector<NodeId> drawingOrder_;
    bool anyRemoved_ = false;
};

}  // namespace quadshot
