#pragma once

#include <cstddef>
#include <string>

#include "core/image/image.h"

namespace quadshot {

struct ThumbnailLimits {
    int longestSide = 0;
    std::size_t bytes = 0;
};

/// A lossy WebP file, scaled down until it is within the limits. Empty if none is small enough.
std::string encodeThumbnail(const Image& image, ThumbnailLimits limits);

/// A PNG file if that is within the limits, and else a thumbnail.
std::string encodeWithin(const Image& image, ThumbnailLimits limits);

}  // namespace quadshot
