#pragma once

#include <optional>
#include <string_view>

#include "core/image/image.h"

namespace quadshot::formats {

/// Decodes a sound PNG of 8-bit RGB, RGBA or palette pixels that is not interlaced, as nearly all of a game's are. It
/// is quicker than stb_image. It gives nothing for any other file. `size` is the header's.
std::optional<Image> decodeCommonPng(std::string_view bytes, Size size);

}  // namespace quadshot::formats
