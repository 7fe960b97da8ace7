#pragma once

#include <cstddef>
#include <string>

#include "core/image/image.h"

namespace quadshot {

struct ThumbnailLimits {
    int longestSide = 0;
    std::size_t bytes = 0;
};

/// Makes a lossy WebP file, scaled down until it is within the limits. It is empty if none is small enough.
std::string encodeThumbnail(const Image& image, ThumbnailLimits limits);

/// Quickly makes a file of the image or of a whole fraction of its size. It is a PNG if that is likely to fit, else a
/// JPEG if the image is opaque, and else a thumbnail. It is empty if none is small enough.
std::string encodeWithin(const Image& image, ThumbnailLimits limits);

}  // namespace quadshot
