#pragma once

#include "core/draw/render_queue.h"
#include "core/scene/node_read_context.h"
#include "core/scene/renderer.h"

namespace quadshot {

struct RenderTextureProps : NodeProps {
    const Texture* target = nullptr;
    Color clearColor = transparent;

    /// Cocos2d-x's RenderTexture::visit goes to its sprite, and to no other child.
    NodeTraits traits() const override {
        return {.type = "RenderTexture", .wrapsChildren = true, .skipsAddedChildren = true};
    }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readRenderTexture(const NodeReadContext& in);

/// Draws its content attachment into the target. A sprite among its children shows the result.
class RenderTextureRenderer : public Renderer {
public:
    RenderTextureRenderer(RenderTextureProps props, NodeId id)
        : props_(std::move(props)), begin_{id, BeginTarget{}}, end_{id, EndTarget{}} {}

    const Texture& target() const { return *props_.target; }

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
