#pragma once

#include <string>

namespace quadshot {

constexpr bool isSpace(char32_t code) {
    return (code >= 9 && code <= 13) || code == ' ' || code == 0x85 || code == 0xA0 || code == 0x1680 ||
           (code >= 0x2000 && code <= 0x200A) || code == 0x2028 || code == 0x2029 || code == 0x202F || code == 0x205F ||
           code == 0x3000;
}

/// Chinese, Japanese and Korean, in which a line may break after any character.
constexpr bool isCjk(char32_t code) {
    return (code >= 0x1100 && code <= 0x11FF) || (code >= 0x2E80 && code <= 0x9FFF) ||
           (code >= 0xAC00 && code <= 0xD7AF) || (code >= 0xF900 && code <= 0xFAFF) ||
           (code >= 0xFE30 && code <= 0xFE4F) || (code >= 0x1F004 && code <= 0x1F682) ||
           (code >= 0x20000 && code <= 0x3FFFF);
}

constexpr bool endsWord(char32_t code) {
    const bool isNonBreaking = code == 0xA0 || code == 0x2007 || code == 0x202F;
    return (isSpace(code) && !isNonBreaking) || isCjk(code);
}

/// A label's text as code points, without carriage returns, and within the limit.
std::u32string labelCharacters(std::string_view text);

/// `no glyph for "é" (U+00E9) in font.fnt`.
std::string missingGlyphMessage(char32_t code, std::string_view font);

}  // namespace quadshot
