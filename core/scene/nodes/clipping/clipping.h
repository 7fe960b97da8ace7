#pragma once

#include "core/draw/render_queue.h"
#include "core/scene/geometry_context.h"
#include "core/scene/renderer.h"

namespace quadshot {

struct ClipLook {
    bool inverted = false;
    float alphaThreshold = 1;
};

/// ClippingNode: a group of begin, the stencil, switch, the children, end.
class ClipRenderer : public Renderer {
public:
    ClipRenderer(const ClipLook& look, NodeId id, const Workshop& workshop);

    FlowFlags steps() const override { return flow::preRender | flow::render | flow::postRender; }
    void preRender(Visit& visit, const Node& node) override;
    void render(Visit& visit, const Node& node) override;
    void postRender(Visit& visit, const Node& node) override;

private:
    Command reset_;
    StateChange begin_;
    StateChange use_;
    StateChange end_;
    bool idle_ = false;
};

struct ScissorLook {
    Rect region;
};

/// ClippingRectangleNode: scissor on and off around its children, in no group.
class ScissorRenderer : public Renderer {
public:
    ScissorRenderer(const ScissorLook& look, NodeId id)
        : region_(look.region), on_{id, SetScissor{}}, off_{id, SetScissor{}} {}

    FlowFlags steps() const override { return flow::render | flow::postRender; }
    void refresh(Visit& visit, const Node& node, FlowFlags changes) override;
    void render(Visit& visit, const Node& node) override;
    void postRender(Visit& visit, const Node& node) override;
    void renderHidden(Visit& visit, const Node& node) override;

private:
    Rect region_;
    StateChange on_;
    StateChange off_;
};

}  // namespace quadshot
