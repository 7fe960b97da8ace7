#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/source.h"

namespace quadshot {

struct Glyph {
    /// In its page, from the top left.
    Rect rect;
    /// From the pen to the glyph's top left, y down from the top of the line.
    Vec2 offset{};
    float advance = 0;
    std::size_t page = 0;
};

struct BitmapFont {
    float size = 0;
    float lineHeight = 0;
    /// Images, relative to the font's file.
    std::vector<std::string> pages;
    std::unordered_map<char32_t, Glyph> glyphs;
    std::map<std::pair<char32_t, char32_t>, float> kernings;

    const Glyph* find(char32_t code) const {
        const auto found = glyphs.find(code);
        return found == glyphs.end() ? nullptr : &found->second;
    }
    float kerning(char32_t first, char32_t second) const {
        const auto found = kernings.find({first, second});
        return found == kernings.end() ? 0 : found->second;
    }
};

/// BMFont's text, XML and binary forms, with the numbers as they are written.
BitmapFont readBitmapFont(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
