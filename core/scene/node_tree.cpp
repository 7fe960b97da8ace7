#include "core/scene/node_tree.h"

#include <algorithm>
#include <functional>
#include <tuple>

namespace quadshot {

NodeId NodeTree::open(NodeId parent, const NodeDescription& description) {
    QUADSHOT_ASSERT(nodes_.size() < nodes_.capacity());
    Node& node = nodes_.emplace_back();
    node.parent = parent;
    node.description = &description;
    node.sortingOrder = description.sortingOrder;
    if (description.renderRoot) node.flags |= flow::renderRoot;
    if (parent != noNode) {
        const NodeDescription& outer = *nodes_[parent].description;
        node.inheritsTransform = !outer.traits().isolatesChildren && !description.resetsTransform;
        node.inheritsOpacity = outer.cascadeOpacity && !description.isAttachment;
        node.inheritsColor = outer.cascadeColor && !description.isAttachment;
    }
    return idOf(node);
}

template <typename LocalZOf>
void NodeTree::order(Node& node, const LocalZOf& localZOf) {
    const std::span<NodeId> children = std::span(drawingOrder_).subspan(node.firstChild, node.childCount);
    const auto isAttachment = [&](NodeId child) { return nodes_[child].description->isAttachment; };
    const auto rank = [&](NodeId child) { return std::tuple(!isAttachment(child), localZOf(child), child); };
    if (!std::ranges::is_sorted(children, {}, rank)) std::ranges::sort(children, {}, rank);
    if ((node.flags & flow::childrenInLayers) != 0) return;
    node.behind = static_cast<std::uint32_t>(std::ranges::count_if(children, [&](NodeId child) {
        return isAttachment(child) || (localZOf(child) < 0 && !node.description->traits().wrapsChildren);
    }));
    if (node.behind > 0) node.flags |= flow::childrenBehind;
    if (node.childCount > node.behind) node.flags |= flow::children;
}

void NodeTree::close(NodeId id) {
    Node& node = nodes_[id];
    node.subtreeEnd = static_cast<NodeId>(nodes_.size());
    node.firstChild = static_cast<std::uint32_t>(drawingOrder_.size());
    forEachChild(id, [&](NodeId child) {
        if (node.description->traits().skipsAddedChildren && !nodes_[child].description->isImplicit) return;
        ++node.childCount;
        drawingOrder_.push_back(child);
    });
    order(node, [&](NodeId child) { return nodes_[child].description->localZ; });
}

void NodeTree::sortChildren(NodeId id, const std::function<int(NodeId)>& localZOf) {
    order(nodes_[id], localZOf);
    structureChanged = true;
}

void NodeTree::reorderChildren(NodeId id, std::span<const NodeId> children) {
    const Node& node = nodes_[id];
    QUADSHOT_ASSERT(children.size() == node.childCount - node.behind);
    std::ranges::copy(children, drawingOrder_.begin() + node.firstChild + node.behind);
    structureChanged = true;
}

bool NodeTree::hasChildren(const Node& node) const {
    return std::ranges::any_of(childrenOf(node),
                               [&](NodeId id) { return !nodes_[id].removed && !nodes_[id].description->isAttachment; });
}

std::size_t NodeTree::countRemoved(NodeId root) const {
    if (!anyRemoved_) return 0;
    return static_cast<std::size_t>(
        std::count_if(nodes_.begin() + root, nodes_.begin() + nodes_[root].subtreeEnd, std::mem_fn(&Node::removed)));
}

Affine NodeTree::currentWorld(NodeId id) const {
    const Node& node = nodes_[id];
    return node.inheritsTransform ? compose(currentWorld(node.parent), node.transform.matrix())
                                  : node.transform.matrix();
}

void NodeTree::setContentSize(NodeId id, Vec2 size) {
    const Vec2 before = std::exchange(editTransform(id).contentSize, size);
    forEachChild(id, [&](NodeId child) {
        const std::optional<Vec2>& fraction = nodes_[child].description->normalizedPosition;
        const Vec3 position = nodes_[child].transform.position;
        // A child that has been moved since has a position of its own.
        if (fraction && Vec2(position) == *fraction * before)
            editTransform(child).position = Vec3(*fraction * size, position.z);
    });
}

void NodeTree::setColor(NodeId id, Color color) {
    const Color before = std::exchange(nodes_[id].color, color);
    if (color.a != before.a) markDirty(id, flow::opacity);
    if (color.r != before.r || color.g != before.g || color.b != before.b) markDirty(id, flow::color);
    if ((color.a == 0) != (before.a == 0)) structureChanged = true;  // Creator leaves out a node at opacity 0.
}

void NodeTree::setVisible(NodeId id, bool visible) {
    nodes_[id].wasPosed = true;
    if (std::exchange(nodes_[id].visible, visible) != visible) structureChanged = true;
}

void NodeTree::setRunning(NodeId root, bool running) {
    for (NodeId id = root; id < nodes_[root].subtreeEnd; ++id) nodes_[id].running = running;
    structureChanged = true;
}

void NodeTree::remove(NodeId id) {
    if (nodes_[id].removed) return;
    for (NodeId inner = id; inner < nodes_[id].subtreeEnd; ++inner) nodes_[inner].removed = true;
    setRunning(id, false);
    anyRemoved_ = true;
}

void NodeTree::holdBackChildren(NodeId id) {
    Node& root = nodes_[id];
    // The root draws itself first, so only its attachments stay before it.
    root.behind = static_cast<std::uint32_t>(
        std::ranges::count_if(childrenOf(root), [&](NodeId child) { return nodes_[child].description->isAttachment; }));
    root.flags = static_cast<FlowFlags>((root.flags & ~flow::children) | flow::childrenInLayers);
    structureChanged = true;
}

bool NodeTree::setLayered(NodeId id) {
    const Node& root = nodes_[id];
    if (root.layer > 0) return false;
    holdBackChildren(id);
    // A clip, a batch or a render texture is one unit: its whole subtree stays in its layer.
    NodeId unitEnd = 0;
    for (NodeId inner = id + 1; inner < root.subtreeEnd; ++inner) {
        Node& node = nodes_[inner];
        node.layer = static_cast<std::uint16_t>(nodes_[node.parent].layer + (inner >= unitEnd));
        if (node.description->traits().wrapsChildren) unitEnd = std::max(unitEnd, node.subtreeEnd);
    }
    return true;
}

}  // namespace quadshot
