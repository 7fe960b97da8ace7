#pragma once

#include <vector>

#include "core/image/image.h"

namespace quadshot {

struct Tolerance {
    /// How far any channel, alpha included, may be off.
    int levels = 0;
    /// How many pixels may be further off than that.
    int maxPixels = 0;
    /// In image pixels, from the top left.
    std::vector<PixelBox> ignore{};
};

struct ImageDifference {
    /// Those off by more than the tolerance.
    std::size_t pixels = 0;
    int largest = 0;
    /// Around those pixels, from the top left.
    PixelBox box;

    bool within(const Tolerance& tolerance) const { return pixels <= static_cast<std::size_t>(tolerance.maxPixels); }
};

/// The images have one size. Colour under an alpha of 0 is no difference.
ImageDifference compareImages(const Image& expected, const Image& actual, const Tolerance& tolerance = {});

constexpr Color beyondToleranceColor{230, 0, 40, 255};

/// The expected image, faded, with pixels beyond the tolerance in red and those within it in yellow.
/// Images of two sizes meet at the top left, and all that they do not share is red.
Image paintDifference(const Image& expected, const Image& actual, const Tolerance& tolerance = {});

}  // namespace quadshot
