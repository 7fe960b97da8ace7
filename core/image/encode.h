#pragma once

#include <string>

#include "core/image/image.h"

namespace quadshot {

/// RGB if every pixel is opaque, else RGBA.
std::string encodePng(const Image& image);

}  // namespace quadshot
