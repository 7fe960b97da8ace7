#pragma once

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

struct TextShadow {
    Color color = black;
    Vec2 offset{2, -2};
    /// Creator only.
    float blur = 0;
};

struct TextOutline {
    Color color = black;
    float size = 1;
};

}  // namespace quadshot
