#pragma once

#include "core/draw/render_queue.h"
#include "core/scene/geometry_context.h"
#include "core/scene/node_read_context.h"
#include "core/scene/renderer.h"

namespace quadshot {

/// Its first child is the stencil, an attachment.
struct ClipProps : NodeProps {
    static constexpr std::string_view stencilName = "@stencil";

    bool inverted = false;
    float alphaThreshold = 1;

    NodeTraits traits() const override { return {.type = "ClippingNode", .wrapsChildren = true}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readClippingNode(const NodeReadContext& in);

/// ClippingNode: a group of begin, the stencil, switch, the children, end.
class ClipRenderer : public Renderer {
public:
    ClipRenderer(const ClipProps& props, NodeId id, const GeometryContext& context);

    FlowFlags steps() const override { return flow::preRender | flow::render | flow::postRender; }
    void preRender(RenderContext& context, const Node& node) override;
    void render(RenderContext& context, const Node& node) override;
    void postRender(RenderContext& context, const Node& node) override;

private:
    Command reset_;
    StateChange begin_;
    StateChange use_;
    StateChange end_;
    bool idle_ = false;
};

struct ScissorProps : NodeProps {
    Rect region;

    NodeTraits traits() const override { return {.type = "ClippingRectangleNode", .wrapsChildren = true}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readClippingRectangle(const NodeReadContext& in);

/// ClippingRectangleNode: scissor on and off around its children, in no group.
class ScissorRenderer : public Renderer {
public:
    ScissorRenderer(const ScissorProps& props, NodeId id)
        : region_(props.region), on_{id, SetScissor{}}, off_{id, SetScissor{}} {}

    FlowFlags steps() const override { return flow::render | flow::postRender; }
    void refresh(RenderContext& context, const Node& node, FlowFlags changes) override;
    void render(RenderContext& context, const Node& node) override;
    void postRender(RenderContext& context, const Node& node) override;
    void renderHidden(RenderContext& context, const Node& node) override;

private:
    Rect region_;
    StateChange on_;
    StateChange off_;
};

}  // namespace quadshot
