#pragma once

#include <istream>

#include "core/base/source.h"
#include "core/image/image.h"

namespace quadshot {

struct ImageHeader {
    Size size;
    /// A colour PNG with an alpha channel or a transparent colour: the kind that Cocos2d-x premultiplies.
    bool isColorWithAlpha = false;
};

/// Reads no pixels. Refuses all but PNG and JPEG, and sizes past the limits.
ImageHeader readImageHeader(std::istream& stream, const std::string& file);

Image decodeImage(const Source& source);

}  // namespace quadshot
