#pragma once

#include <cstdint>

#include "core/image/image.h"

namespace quadshot {

/// Where the stored image's first row and first column belong. The numbers are EXIF's.
enum class Orientation : std::uint8_t {
    TopLeft = 1,
    TopRight,
    BottomRight,
    BottomLeft,
    LeftTop,
    RightTop,
    RightBottom,
    LeftBottom
};

Size uprightSize(Size stored, Orientation orientation);
Image upright(Image stored, Orientation orientation);

}  // namespace quadshot
