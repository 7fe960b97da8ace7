#pragma once

#include <optional>

#include "core/scene/node_read_context.h"
#include "core/scene/nodes/sprite/sprite_renderer.h"
#include "core/scene/nodes/sprite_batch/batch_placements.h"

namespace quadshot {

struct SpriteBatchProps : NodeProps {
    const Texture* texture = nullptr;
    std::optional<Blend> blend{};

    NodeTraits traits() const override {
        return {.type = "SpriteBatchNode", .wrapsChildren = true, .isolatesChildren = true};
    }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readSpriteBatch(const NodeReadContext& in);

/// The batch has one quad buffer, which outlives frames. It is in the batch's own space and in drawing order.
class SpriteBatchRenderer : public Renderer {
public:
    SpriteBatchRenderer(const SpriteBatchProps& props, const GeometryContext& context);

    FlowFlags steps() const override { return flow::render | flow::postRender; }
    void refresh(RenderContext& context, const Node& node, FlowFlags changes) override;
    void render(RenderContext& context, const Node& node) override;
    void postRender(RenderContext& context, const Node& node) override;

    const Texture& texture() const { return *command_.material->texture; }
    /// Gives the next quad in drawing order, and whether it still holds what this sprite last wrote.
    std::pair<std::size_t, bool> claimSlot(NodeId sprite);
    void write(std::size_t slot, const GeometryPart& quad, const Node& sprite, const RenderContext& context);

    /// These are absent where each sprite is simply at its node's world matrix.
    std::optional<BatchPlacements> placements;

private:
    Command command_;
    std::vector<Vertex> vertices_;
    std::vector<NodeId> owners_;
    std::size_t slotsInUse_ = 0;
};

/// This draws a sprite below a batch. It submits nothing, and rewrites its quad only if it changed or has moved to
/// another slot.
class BatchedSpriteRenderer : public Renderer {
public:
    BatchedSpriteRenderer(SpriteGeometry& frames, SpriteBatchRenderer& batch)
        : frames_(frames), geometry_(&frames.first), batch_(batch) {}

    void refresh(RenderContext& context, const Node& node, FlowFlags changes) override;
    void render(RenderContext& context, const Node& node) override;
    void showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) override;
    const SpriteFrame* shownFrame() const override { return shownFrame_; }

private:
    void write(RenderContext& context, const Node& node);

    SpriteGeometry& frames_;
    const SpriteFrame* shownFrame_ = nullptr;
    Geometry* geometry_;
    SpriteBatchRenderer& batch_;
    std::size_t slot_ = 0;
    bool stale_ = true;
    bool hasWarnedOfDepth_ = false;
};

}  // namespace quadshot
