#pragma once

#include <istream>
#include <string_view>

#include "core/image/image_header.h"

namespace quadshot::formats {

/// Reads a PNG, JPEG or TGA file with stb_image.
Image decodeWithStb(std::string_view bytes, const ImageHeader& header);
/// From the stream's start.
Size readSizeWithStb(std::istream& stream);

}  // namespace quadshot::formats
