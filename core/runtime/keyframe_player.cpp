#include "core/runtime/keyframe_player.h"

#include "core/scene/build_context.h"

namespace quadshot {

void KeyframePlayer::addNodes(const NodeTree& tree, const ReplacedProps& replaced) {
    for (NodeId id = 0; id < tree.size(); ++id) {
        const NodeDescription& node = *tree[id].description;
        if (node.extras && !node.extras->keyframes.empty())
            moving_.push_back({id, node.extras->keyframes, node.visible});
    }
    if (!moving_.empty()) replaced_ = replaced;
}

void KeyframePlayer::showFrame(Stage& stage, int frame) {
    NodeTree& tree = stage.tree;
    for (Moving& moving : moving_) {
        if (moving.coming.empty() || moving.coming[0].frame > frame) continue;
        const Keyframe& keyframe = moving.coming[0];
        moving.coming = moving.coming.subspan(1);
        const NodeId id = moving.node;
        if (tree[id].description != keyframe.look) changeLook(stage, id, *keyframe.look);
        // The size is the renderer's to say.
        Transform& transform = tree.editTransform(id);
        const Vec2 size = std::exchange(transform, keyframe.transform).contentSize;
        transform.contentSize = size;
        tree.setColor(id, keyframe.color);
        // Only on a change, so that a node that advice has hidden stays so.
        if (moving.visible != keyframe.visible) tree.setVisible(id, keyframe.visible);
        moving.visible = keyframe.visible;
    }
}

void KeyframePlayer::changeLook(Stage& stage, NodeId id, const NodeDescription& look) {
    Node& node = stage.tree[id];
    attached_.try_emplace({id, node.description}, Attached{node.renderer, node.transform.contentSize});
    node.flags &= static_cast<FlowFlags>(~(flow::preRender | flow::render | flow::postRender));
    node.description = &look;
    node.renderer = nullptr;
    node.transform.contentSize = look.transform.contentSize;
    if (const auto known = attached_.find({id, &look}); known != attached_.end()) {
        node.renderer = known->second.renderer;
        node.transform.contentSize = known->second.contentSize;
        if (node.renderer != nullptr) node.flags |= node.renderer->steps();
    } else if (look.props() != nullptr) {
        attachRenderer(stage, id, replaced_);
    }
    stage.tree.markDirty(id, flow::allDirty);
    stage.tree.structureChanged = true;
}

}  // namespace quadshot
