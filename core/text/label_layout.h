#pragma once

#include <string>
#include <vector>

#include "core/assets/bitmap_font.h"

namespace quadshot {

/// Left or top, centre, right or bottom.
enum class Align : std::uint8_t { Start, Center, End };

/// The part of the spare room that goes before aligned text.
constexpr float alignShare(Align align) {
    return static_cast<float>(align) / 2;
}

struct TextBox {
    Align align = Align::Start;
    Align verticalAlign = Align::Start;
    /// 0 for none.
    float maxLineWidth = 0;
    /// 0 on an axis: as the text needs.
    Vec2 dimensions{};
};

struct PlacedGlyph {
    char32_t code = 0;
    std::size_t page = 0;
    /// In the label, y up.
    Rect box;
    Rect texels;

    /// Cuts off what lies outside these heights.
    void crop(float bottom, float top);
};

struct TextLine {
    /// Each glyph's box is from the line's top left.
    std::vector<PlacedGlyph> glyphs;
    /// The pen's travel.
    float width = 0;
    float trailingSpace = 0;
};

/// How the pen moves while a word is measured, which decides where a word longer than a line is cut.
enum class WordMeasure : std::uint8_t {
    Exact,
    /// Rounded down after each glyph, as in Cocos2d-x's Label::getFirstWordLen.
    WholePixels,
};

/// Breaks at line feeds, and between words to keep within `limit` unless that is 0.
/// `kerning[i]` is added to the pen after character i, and `scale` applies to all else.
std::vector<TextLine> breakLines(std::u32string_view text, const BitmapFont& font, float scale,
                                 const std::vector<float>& kerning, float limit,
                                 WordMeasure measure = WordMeasure::Exact);

struct LaidOutText {
    /// Only those that have an area.
    std::vector<PlacedGlyph> glyphs;
    Vec2 contentSize{};
    /// The engine has cut a glyph in the wrong place.
    bool isCroppedWrongly = false;
};

/// Cocos2d-x's layout.
LaidOutText layOutLabel(std::u32string_view text, const BitmapFont& font, float scale,
                        const std::vector<float>& kerning, const TextBox& box);

}  // namespace quadshot
