#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/draw/engines/engine_profile.h"

namespace quadshot {

constexpr float widestTextTexture = 2048;

/// Gives the lines that a RichText of Creator 3 makes of one that may be too wide for a texture. `maxWidth` is 0 for
/// none. As in the engine, the search gives up after 1000 steps, and the rest of the text is then lost.
std::vector<std::u32string_view> cutWideLine(std::u32string_view line, float maxWidth, const EngineProfile::Text& rules,
                                             const std::function<float(std::u32string_view)>& widthOf);

}  // namespace quadshot
