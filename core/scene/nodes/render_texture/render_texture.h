#pragma once

#include "core/draw/render_queue.h"
#include "core/scene/renderer.h"

namespace quadshot {

struct RenderTextureProps {
    const Texture* target = nullptr;
    Color clearColor = transparent;
};

/// Draws its content attachment into the target. A sprite among its children shows the result.
class RenderTextureRenderer : public Renderer {
public:
    RenderTextureRenderer(const RenderTextureProps& props, NodeId id)
        : props_(props), begin_{id, BeginTarget{}}, end_{id, EndTarget{}} {}

    FlowFlags steps() const override { return flow::preRender | flow::render; }
    void preRender(RenderContext& context, const Node& node) override;
    void render(RenderContext& context, const Node& node) override;

private:
    RenderTextureProps props_;
    StateChange begin_;
    StateChange end_;
    int outerScissors_ = 0;
};

}  // namespace quadshot
