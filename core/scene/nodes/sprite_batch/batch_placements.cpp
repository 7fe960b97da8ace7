#include "core/scene/nodes/sprite_batch/batch_placements.h"

#include <utility>

#include "core/scene/render_context.h"

namespace quadshot {

bool BatchPlacements::areNeeded(const NodeTree& tree, NodeId batch) {
    for (NodeId id = batch + 1; id < tree[batch].subtreeEnd; ++id) {
        const NodeExtras* extras = tree[id].description->extras.get();
        if (tree[id].childCount > 0 && extras != nullptr && !extras->frames.empty()) return true;
    }
    return false;
}

BatchPlacements::BatchPlacements(const NodeTree& tree, NodeId batch)
    : batch_(batch), entries_(tree[batch].subtreeEnd - batch) {}

void BatchPlacements::update(RenderContext& context) {
    NodeTree& tree = context.tree;
    // While the batch is not drawn, its sprites keep their marks.
    if (!tree.isShown(batch_)) return;
    for (NodeId id = batch_ + 1; id < tree[batch_].subtreeEnd; ++id) {
        Entry& entry = entryOf(id);
        const bool wasPosed = std::exchange(tree[id].wasPosed, false);
        const bool hasNewFrame = std::exchange(entry.hasNewFrame, false);
        entry.followsPose = wasPosed || entryOf(tree[id].parent).followsPose;
        if (entry.followsPose || hasNewFrame) place(context, id);
    }
}

void BatchPlacements::place(RenderContext& context, NodeId sprite) {
    NodeTree& tree = context.tree;
    const Node& node = tree[sprite];
    Entry& entry = entryOf(sprite);
    const Affine local = node.transform.matrix();
    const Affine toBatch = node.parent == batch_ ? local : compose(of(node.parent), local);
    if (toBatch == entry.toBatch) return;
    entry.toBatch = toBatch;
    tree.markDirty(sprite, flow::worldTransform);

    if (entry.followsPose || entry.hasWarned || !tree.hasChildren(node)) return;
    entry.hasWarned = true;
    context.warn(Warning::SpriteBatchQuirk, sprite,
                 "in a SpriteBatchNode, its children do not follow when Animate changes its size, as in the engine");
}

}  // namespace quadshot
