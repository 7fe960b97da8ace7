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

void SpriteBatchRenderer::write(std::size_t slot, const GeometryPart& quad, const Node& sprite, std::uint32_t visit) {
    // The shape is never bound, as a batch draws from its own texture and not from an atlas page.
    const Vec2 textureSize = texture().size.vector();
    for (std::size_t i = 0; i < 4; ++i) {
        const Vertex& corner = quad.vertices[i];
        vertices_[slot * 4 + i] = {transformPoint(sprite.world, corner.position),
                                   quad.tint(corner.color, i, sprite.displayedColor), corner.uv / textureSize};
    }
    command_.changedAt = visit;
}

void BatchedSpriteRenderer::refresh(RenderContext& context, const Node& node, FlowFlags /*changes*/) {
    // In a walk of the whole tree the slot is not known yet, and render() follows.
    stale_ = node.reachedAt == context.visit;
    if (!stale_) batch_.write(slot_, geometry_->parts[0], node, context.visit);
}

void BatchedSpriteRenderer::render(RenderContext& context, const Node& node) {
    const auto [slot, isOwn] = batch_.claimSlot(context.tree.idOf(node));
    if (stale_ || !isOwn || slot != slot_) batch_.write(slot, geometry_->parts[0], node, context.visit);
    slot_ = slot;
    stale_ = false;
}

void BatchedSpriteRenderer::showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) {
    geometry_ = &frames_.turnTo(tree, id, frame);
}

RendererFactory SpriteBatchProps::prepare(BuildContext& /*context*/) const {
    return
        [this](BuildContext& copy) { copy.inherited.batch = &copy.attach<SpriteBatchRenderer>(*this, copy.geometry); };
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
