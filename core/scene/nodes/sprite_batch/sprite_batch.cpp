#include "core/scene/nodes/sprite_batch/sprite_batch.h"

#include "core/scene/build_context.h"
#include "core/scene/material_keys.h"
#include "core/scene/node_write_context.h"
#include "core/scene/render_context.h"

namespace quadshot {

SpriteBatchRenderer::SpriteBatchRenderer(const SpriteBatchProps& props, const GeometryContext& context) {
    command_.kind = CommandKind::Batch;
    command_.material =
        context.materials.intern(context.texturedPart(CommandKind::Batch, *props.texture, props.blend).material);
}

void SpriteBatchRenderer::refresh(RenderContext& context, const Node& /*node*/, FlowFlags /*changes*/) {
    command_.changedAt = context.visit;
    if (command_.material->depth != Depth::Ignore) context.rebuildList();
}

void SpriteBatchRenderer::render(RenderContext& /*context*/, const Node& /*node*/) {
    slotsInUse_ = 0;
}

void SpriteBatchRenderer::postRender(RenderContext& context, const Node& node) {
    command_.node = context.tree.idOf(node);
    command_.cameraMask = node.cameraMask;
    command_.model = &node.world;
    if (command_.vertices.size() != slotsInUse_ * 4) command_.changedAt = context.visit;
    command_.vertices = std::span(vertices_).first(slotsInUse_ * 4);
    // The engine keeps an empty quad for each hidden sprite, and counts it.
    command_.engineIndexCount = static_cast<std::uint32_t>(context.tree.countLive(command_.node) - 1) * 6;
    if (command_.engineIndexCount > 0 && context.takes(node)) context.submit(node, &command_);
}

std::pair<std::size_t, bool> SpriteBatchRenderer::claimSlot(NodeId sprite) {
    const std::size_t slot = slotsInUse_++;
    if (slot == owners_.size()) {
        owners_.push_back(noNode);
        vertices_.resize(vertices_.size() + 4);
    }
    return {slot, std::exchange(owners_[slot], sprite) == sprite};
}

void SpriteBatchRenderer::write(std::size_t slot, const GeometryPart& quad, const Node& sprite,
                                const RenderContext& context) {
    // The shape is never bound, as a batch draws from its own texture and not from an atlas page.
    const Vec2 textureSize = texture().size.vector();
    const Affine& toBatch = placements ? placements->of(context.tree.idOf(sprite)) : sprite.world;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vertex& corner = quad.vertices[i];
        // Cocos2d-x's Sprite::updateTransform takes x and y from the matrix, and z from the sprite's own positionZ.
        vertices_[slot * 4 + i] = {Vec3(Vec2(transformPoint(toBatch, corner.position)), sprite.transform.position.z),
                                   quad.tint(corner.color, i, sprite.displayedColor), corner.uv / textureSize};
    }
    command_.changedAt = context.visit;
}

void BatchedSpriteRenderer::write(RenderContext& context, const Node& node) {
    batch_.write(slot_, geometry_->parts[0], node, context);
    const Affine& world = node.world;
    const bool isFlattened = world[0].z != 0 || world[1].z != 0 || world[3].z != node.transform.position.z;
    if (!isFlattened || hasWarnedOfDepth_) return;
    hasWarnedOfDepth_ = true;
    context.warn(Warning::SpriteBatchQuirk, context.tree.idOf(node),
                 "in a SpriteBatchNode it lies flat at its own positionZ, as in the engine: neither a parent sprite "
                 "nor a 3D rotation changes its depth");
}

void BatchedSpriteRenderer::refresh(RenderContext& context, const Node& node, FlowFlags /*changes*/) {
    // In a walk of the whole tree the slot is not known yet, and render() follows.
    stale_ = node.reachedAt == context.visit;
    if (!stale_) write(context, node);
}

void BatchedSpriteRenderer::render(RenderContext& context, const Node& node) {
    const auto [slot, isOwn] = batch_.claimSlot(context.tree.idOf(node));
    const bool hasMoved = std::exchange(slot_, slot) != slot;
    if (stale_ || !isOwn || hasMoved) write(context, node);
    stale_ = false;
}

void BatchedSpriteRenderer::showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) {
    shownFrame_ = &frame;
    geometry_ = &frames_.turnTo(tree, id, frame);
    if (frame.layout.anchor) tree[id].wasPosed = true;
    if (batch_.placements) batch_.placements->noteNewFrame(id);
}

RendererFactory SpriteBatchProps::prepare(BuildContext& /*context*/) const {
    return [this](BuildContext& copy) {
        auto& batch = copy.attach<SpriteBatchRenderer>(*this, copy.geometry);
        copy.inherited.batch = &batch;
        if (!BatchPlacements::areNeeded(copy.stage.tree, copy.id)) return;
        BatchPlacements* placements = &batch.placements.emplace(copy.stage.tree, copy.id);
        const auto update = [placements, context = &copy.stage.context](NodeRef /*target*/, float /*dt*/) {
            placements->update(*context);
        };
        copy.beforeVisit.emplace_back(copy.id, Component{.update = update});
    };
}

void readSpriteBatch(const NodeReadContext& in) {
    SpriteBatchProps props;
    props.texture = &in.assets.texture(in.fields.need("image"));
    readFilter(in, *props.texture);
    props.blend = readBlend(in.fields, normalBlend(props.texture->premultiplied));
    in.node.setProps(props);
}

void SpriteBatchProps::write(NodeWriteContext& out) const {
    out.set("image", out.scene.nameOf(*texture));
    writeBlend(out, blend, normalBlend(texture->premultiplied));
}

}  // namespace quadshot
