#pragma once

#include <functional>
#include <variant>

#include "core/assets/bitmap_font.h"
#include "core/draw/texture.h"

namespace quadshot {

/// This is a font of cells of one size, in reading order from a first character.
struct CharMap {
    Size cell;
    char32_t first = 0;
    /// At this font size, a texel is a pixel.
    float size = 0;
    /// This part of the image holds the cells. It is empty for the whole image.
    PixelBox area{};

    static PixelBox areaOf(const Rect& texels) {
        return {truncateToInt(texels.x), truncateToInt(texels.y), truncateToInt(texels.x + texels.width),
                truncateToInt(texels.y + texels.height)};
    }
};

/// This is a BMFont or a character map, with the textures of its pages.
struct PagedFont {
    std::variant<Path, CharMap> source;
    std::shared_ptr<const BitmapFont> metrics;
    std::vector<const Texture*> pages;

    static PagedFont ofCharMap(const CharMap& map, const Texture& page, const SourceLocation& namedAt);

    /// Gives the name that messages show.
    std::string name() const;
    void warnOfMissingGlyphs(std::u32string_view text,
                             const std::function<void(Warning, const std::string&)>& warn) const;
};

}  // namespace quadshot
