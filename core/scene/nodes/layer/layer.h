#pragma once

#include "core/scene/geometry_context.h"

namespace quadshot {

/// LayerColor, and LayerGradient, whose start colour is the node's colour.
struct LayerProps {
    struct Gradient {
        std::uint8_t startAlpha = 255;
        Color end = black;
        Vec2 vector{0, -1};
    };

    Blend blend = straightAlpha;
    std::optional<Gradient> gradient{};
};

Geometry makeLayerGeometry(const LayerProps& props, Vec2 contentSize, const GeometryContext& context);

}  // namespace quadshot
