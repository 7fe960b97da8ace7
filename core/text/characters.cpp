#include "core/text/characters.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {

std::u32string labelCharacters(std::string_view text) {
    // A text has no more characters than bytes, so most need no counting.
    if (!limits::glyphs.allows(static_cast<double>(text.size())))
        limits::glyphs.check(std::ranges::count_if(text, startsCharacter), {});
    std::u32string characters = toCodePoints(text);
    std::erase(characters, U'\r');
    return characters;
}

std::string missingGlyphMessage(char32_t code, std::string_view font) {
    return fmt::format("no glyph for {} (U+{:04X}) in {}", inQuotes(toUtf8({&code, 1})), static_cast<unsigned>(code),
                       font);
}

}  // namespace quadshot
