#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/image/orientation.h"

namespace quadshot {

/// How an image file holds its alpha.
enum class Alpha : std::uint8_t {
    None,
    Straight,
    /// Straight, in the kind of file that Cocos2d-x premultiplies: a colour PNG or a WebP.
    StraightUntilLoaded,
    Premultiplied,
};

struct ImageHeader {
    /// As it is stored, before any orientation.
    Size size;
    Alpha alpha = Alpha::None;
    Orientation orientation = Orientation::TopLeft;
    /// Set for a file that goes to the GPU as it is: what it takes there, with its mipmaps.
    std::optional<std::size_t> gpuBytes{};
    /// Whether Cocos2d-x can convert it to another pixel format.
    bool isConvertible = true;
    /// The name of its GPU compression, if no decoder reads that. Otherwise empty.
    std::string_view undecodedCompression{};
};

}  // namespace quadshot
