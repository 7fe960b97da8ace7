#pragma once

#include "core/scene/geometry_context.h"

namespace quadshot {

/// LayerColor, and LayerGradient, whose start colour is the node's colour.
struct LayerLook {
    struct Gradient {
        std::uint8_t startAlpha = 255;
        Color end = black;
        Vec2 vector{0, -1};
    };

    Blend blend = straightAlpha;
    std::optional<Gradient> gradient{};
};

Shape makeLayerShape(const LayerLook& look, Vec2 contentSize, const Workshop& workshop);

}  // namespace quadshot
