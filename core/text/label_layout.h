#pragma once

#include <string>
#include <vector>

#include "core/assets/bitmap_font.h"

namespace quadshot {

/// These stand for left or top, centre, and right or bottom.
enum class Align : std::uint8_t { Start, Center, End };

/// Gives the part of the spare room that goes before aligned text.
constexpr float alignShare(Align align) {
    return static_cast<float>(align) / 2;
}

struct TextBox {
    Align align = Align::Start;
    Align verticalAlign = Align::Start;
    /// With 0, there is no limit.
    float maxLineWidth = 0;
    /// An axis that is 0 is as long as the text needs.
    Vec2 dimensions{};
};

struct PlacedGlyph {
    char32_t code = 0;
    std::size_t page = 0;
    /// The box is in the label's space, with y up.
    Rect box;
    Rect texels;

    /// Cuts off what lies outside these heights.
    void crop(float bottom, float top);
};

struct TextLine {
    /// Each glyph's box is from the line's top left.
    std::vector<PlacedGlyph> glyphs;
    /// The pen travels this far.
    float width = 0;
    float trailingSpace = 0;
};

/// This says how the pen moves while a word is measured, which decides where a word longer than a line is cut.
enum class WordMeasure : std::uint8_t {
    Exact,
    /// The pen's place is rounded down after each glyph, as in Cocos2d-x's Label::getFirstWordLen.
    WholePixels,
};

/// Breaks at line feeds, and between words to keep within `limit` unless that is 0.
/// `kerning[i]` is added to the pen after character i, and `scale` applies to all else.
std::vector<TextLine> breakLines(std::u32string_view text, const BitmapFont& font, float scale,
                                 const std::vector<float>& kerning, float limit,
                                 WordMeasure measure = WordMeasure::Exact);

struct LaidOutText {
    /// Only glyphs that have an area are listed.
    std::vector<PlacedGlyph> glyphs;
    Vec2 contentSize{};
    /// The engine has cut a glyph in the wrong place.
    bool isCroppedWrongly = false;
};

/// Lays the text out as Cocos2d-x does.
LaidOutText layOutLabel(std::u32string_view text, const BitmapFont& font, float scale,
                        const std::vector<float>& kerning, const TextBox& box);

}  // namespace quadshot
