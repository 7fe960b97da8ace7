#include "core/runtime/timeline_runner.h"

#include <set>

namespace quadshot {

void TimelineRunner::run(std::shared_ptr<const Timeline> timeline, const ReplacedProps& replaced) {
    timeline_ = std::move(timeline);
    if (timeline_) replaced_ = replaced;
}

void TimelineRunner::step(Stage& stage) {
    if (!timeline_) return;
    NodeTree& tree = stage.tree;
    if (!sampler_) {
        sampler_ = timeline_->start();
        for (NodeId id = 0; id < tree.size(); ++id) ids_[tree[id].description] = id;
    }
    if (sampler_->hasStopped()) return;
    std::set<NodeId> reordered;
    for (const NodeChange& change : sampler_->step()) {
        const NodeId id = ids_.at(change.node);
        Moving& moving = moving_.try_emplace(id, Moving{id, change.node->visible, change.node->localZ}).first->second;
        if (std::exchange(moving.localZ, change.localZ) != change.localZ) reordered.insert(tree[id].parent);
        show(stage, moving, change);
    }
    for (const NodeId parent : reordered) {
        tree.sortChildren(parent, [&](NodeId child) {
            const auto moving = moving_.find(child);
            return moving != moving_.end() ? moving->second.localZ : tree[child].description->localZ;
        });
    }
}

void TimelineRunner::show(Stage& stage, Moving& moving, const NodeChange& change) {
    NodeTree& tree = stage.tree;
    const NodeId id = moving.id;
    if (tree[id].description != (change.look ? change.look.get() : change.node)) changeLook(stage, moving, change);
    // The size is the renderer's to say.
    Transform transform = change.transform;
    transform.contentSize = tree[id].transform.contentSize;
    if (transform != tree[id].transform) tree.editTransform(id) = transform;
    tree.setColor(id, change.color);
    // Visibility is set only when it changes, so that a node that advice has hidden stays so.
    if (std::exchange(moving.visible, change.visible) != change.visible) tree.setVisible(id, change.visible);
}

void TimelineRunner::changeLook(Stage& stage, Moving& moving, const NodeChange& change) {
    Node& node = stage.tree[moving.id];
    const Attached& left = moving.attached
                               .try_emplace(node.description, Attached{.renderer = node.renderer,
                                                                       .contentSize = node.transform.contentSize})
                               .first->second;
    if (!left.isKept) moving.attached.erase(node.description);

    node.description = change.look ? change.look.get() : change.node;
    node.flags &= static_cast<FlowFlags>(~(flow::preRender | flow::render | flow::postRender));
    const auto [entry, isNew] = moving.attached.try_emplace(node.description);
    Attached& taken = entry->second;
    node.renderer = taken.renderer;
    if (isNew) {
        taken.look = change.look;
        taken.isKept = change.keepsLook;
        node.transform.contentSize = node.description->transform.contentSize;
        if (node.description->props() != nullptr) taken.owned = attachRenderer(stage, moving.id, replaced_);
        taken.renderer = node.renderer;
        taken.contentSize = node.transform.contentSize;
    }
    node.transform.contentSize = taken.contentSize;
    if (node.renderer != nullptr) node.flags |= node.renderer->steps();
    stage.tree.markDirty(moving.id, flow::allDirty);
    stage.tree.structureChanged = true;
}

}  // namespace quadshot
