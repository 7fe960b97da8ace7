#pragma once

#include <cstddef>
#include <optional>

#include "core/base/json.h"
#include "core/draw/texture.h"

namespace quadshot {

/// Tells a page which texels of a part of a texture are clear, faint, translucent or opaque. With a mask's `threshold`,
/// each is clear or opaque. If that takes more than `maxBytes`, only every second texel is told, and so on.
/// debugger_pointing.js reads the result.
Json describeAlpha(const Texture& texture, PixelBox part, std::optional<float> threshold, std::size_t maxBytes);

}  // namespace quadshot
