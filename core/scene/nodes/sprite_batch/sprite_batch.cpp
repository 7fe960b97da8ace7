#include "core/scene/nodes/sprite_batch/sprite_batch.h"

#include "core/scene/render_context.h"

namespace quadshot {

SpriteBatchRenderer::SpriteBatchRenderer(const SpriteBatchLook& look, const Workshop& workshop) {
    command_.kind = CommandKind::Batch;
    command_.material =
        workshop.materials.intern(workshop.texturedPart(CommandKind::Batch, *look.texture, look.blend).material);
}

void SpriteBatchRenderer::refresh(Visit& visit, const Node& /*node*/, FlowFlags /*changes*/) {
    command_.changedAt = visit.number;
    if (command_.material->depth != Depth::Ignore) visit.rebuildList();
}

void SpriteBatchRenderer::render(Visit& /*visit*/, const Node& /*node*/) {
    slotsInUse_ = 0;
}

void SpriteBatchRenderer::postRender(Visit& visit, const Node& node) {
    command_.node = visit.tree.idOf(node);
    command_.cameraMask = node.cameraMask;
    command_.model = &node.world;
    if (command_.vertices.size() != slotsInUse_ * 4) command_.changedAt = visit.number;
    command_.vertices = std::span(vertices_).first(slotsInUse_ * 4);
    // The engine keeps an empty quad for each hidden sprite, and counts it.
    command_.countedVertices = static_cast<std::uint32_t>(visit.tree.countLive(command_.node) - 1) * 6;
    if (command_.countedVertices > 0 && visit.takes(node)) visit.submit(node, &command_);
}

std::pair<std::size_t, bool> SpriteBatchRenderer::claimSlot(NodeId sprite) {
    const std::size_t slot = slotsInUse_++;
    if (slot == owners_.size()) {
        owners_.push_back(noNode);
        vertices_.resize(vertices_.size() + 4);
    }
    return {slot, std::exchange(owners_[slot], sprite) == sprite};
}

void SpriteBatchRenderer::write(std::size_t slot, const ShapePart& quad, const Node& sprite, std::uint32_t visit) {
    // The shape is never bound, as a batch draws from its own texture and not from an atlas page.
    const Vec2 textureSize = command_.material->texture->size.vector();
    for (std::size_t i = 0; i < 4; ++i) {
        const Vertex& corner = quad.vertices[i];
        vertices_[slot * 4 + i] = {transformPoint(sprite.world, corner.position),
                                   quad.tint(corner.color, i, sprite.shownColor), corner.uv / textureSize};
    }
    command_.changedAt = visit;
    ++quadsWritten_;
}

void BatchedSpriteRenderer::refresh(Visit& visit, const Node& node, FlowFlags /*changes*/) {
    // In a walk of the whole tree the slot is not known yet, and render() follows.
    stale_ = node.reachedAt == visit.number;
    if (!stale_) batch_.write(slot_, shape_->parts[0], node, visit.number);
}

void BatchedSpriteRenderer::render(Visit& visit, const Node& node) {
    const auto [slot, isOwn] = batch_.claimSlot(visit.tree.idOf(node));
    if (stale_ || !isOwn || slot != slot_) batch_.write(slot, shape_->parts[0], node, visit.number);
    slot_ = slot;
    stale_ = false;
}

void BatchedSpriteRenderer::showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) {
    shape_ = &shapes_.turnTo(tree, id, frame);
}

}  // namespace quadshot
