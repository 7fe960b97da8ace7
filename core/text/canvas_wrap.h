#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/draw/engines/engine_profile.h"

namespace quadshot {

/// Gives the lines of text that Creator paints on a canvas, broken at line feeds and, unless `limit` is 0, to fit that
/// width. `advances` are those of FontStack::advances. The lines end where the engine's fragmentText ends them: after
/// any character, but not inside what it takes for a word that could stay whole, nor before closing punctuation.
std::vector<std::u32string_view> wrapCanvasText(std::u32string_view text, std::span<const float> advances,
                                                float fontSize, float limit, const EngineProfile::Text& rules);

/// Finds where the word that ends the text starts. It is the text's length if no word ends it.
std::size_t lastWordStart(std::u32string_view text, const EngineProfile::Text& rules);

/// Gives the first word of the text that is split between two of its `lines`. It is empty if there is none.
std::u32string_view firstCutWord(std::u32string_view text, std::span<const std::u32string_view> lines);

}  // namespace quadshot
