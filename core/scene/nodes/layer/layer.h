#pragma once

#include "core/draw/blend.h"
#include "core/scene/node_read_context.h"

namespace quadshot {

/// LayerColor, and LayerGradient, whose start colour is the node's colour.
struct LayerProps : NodeProps {
    struct Gradient {
        std::uint8_t startAlpha = 255;
        Color end = black;
        Vec2 vector{0, -1};
    };

    Blend blend = straightAlpha;
    std::optional<Gradient> gradient{};

    NodeTraits traits() const override { return {.type = gradient ? "LayerGradient" : "LayerColor"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readLayerColor(const NodeReadContext& in);
void readLayerGradient(const NodeReadContext& in);

}  // namespace quadshot
