#pragma once

#include <istream>
#include <string>

#include "core/base/source.h"
#include "core/image/image_header.h"

namespace quadshot {

/// Reads no pixels. Refuses an unknown format, and a size past the limits.
ImageHeader readImageHeader(std::istream& stream, const std::string& file);

/// The pixels as they are stored: neither their alpha nor their orientation is changed.
Image decodeImage(const Source& source);

}  // namespace quadshot
