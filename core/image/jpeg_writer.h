#pragma once

#include <string>

#include "core/image/image.h"

namespace quadshot {

/// Makes a JPEG file, which has no alpha. `quality` is from 1 to 100.
std::string encodeJpeg(const Image& image, int quality);

}  // namespace quadshot
