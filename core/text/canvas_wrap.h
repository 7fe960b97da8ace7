#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace quadshot {

/// The lines of text that Creator paints on a canvas, broken at line feeds and, unless `limit` is 0, to fit that width.
/// `advances` has each character's at size 1. These are the rules of the engine's fragmentText: a line may end after
/// any character, but not inside a word that could stay whole, nor before closing punctuation.
std::vector<std::u32string_view> wrapCanvasText(std::u32string_view text, std::span<const float> advances,
                                                float fontSize, float limit);

}  // namespace quadshot
