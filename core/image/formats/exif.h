#pragma once

#include <string_view>

#include "core/image/orientation.h"

namespace quadshot::formats {

/// The most that is read of an EXIF block. No JPEG segment is longer.
constexpr std::size_t exifBytes = 0xFFFF;

/// The orientation in an EXIF block, which starts as a TIFF file does. As in a browser, a damaged block is ignored.
Orientation exifOrientation(std::string_view block);

}  // namespace quadshot::formats
