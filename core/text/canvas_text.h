#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/assets/font_face.h"
#include "core/image/image.h"
#include "core/text/text_effects.h"

namespace quadshot {

/// A font as a browser uses it: a first choice, and others for the characters that it lacks.
struct FontStack {
    std::vector<std::shared_ptr<const FontFace>> faces;
    bool bold = false;
    bool italic = false;

    struct PenGlyph {
        const FontFace* face = nullptr;
        unsigned index = 0;
        /// From the start of the baseline, y down.
        Vec2 at{};
    };
    struct Line {
        std::vector<PenGlyph> glyphs;
        float width = 0;
    };

    Line shape(std::u32string_view text, float size) const;
    /// The advance of each character at size 1, with its kerning to the next. So those from any character to the end
    /// of its line add up to the width of that part of the text.
    std::vector<float> advances(std::u32string_view text) const;

    /// The first character of the text, with the accents that follow it.
    static std::u32string_view firstLetter(std::u32string_view text);
    /// The first face that can draw all of such a letter, or null.
    const FontFace* faceWith(std::u32string_view letter) const;

private:
    /// Characters that a browser shapes together.
    struct Word {
        const FontFace* face = nullptr;
        std::u32string_view text;
        bool rightToLeft = false;
    };
    /// From left to right.
    std::vector<Word> wordsOf(std::u32string_view line) const;
};

/// As fractions of the font size: from a line's top to its baseline, and the room that Creator adds for descenders.
constexpr float baselineDrop = 0.87F;
constexpr float descenderRoom = 0.26F;

/// The size of a canvas that is given this width and height. It drops their fractions.
Size canvasPixels(Vec2 size);

/// Lines of text to be painted into an image, as on a browser's canvas.
struct CanvasText {
    FontStack font;
    float fontSize = 0;
    Color color;
    std::optional<TextOutline> outline;
    std::optional<TextShadow> shadow;
    /// Its thickness; 0 for none.
    float underline = 0;
    /// Each with the start of its baseline, from the image's top left.
    std::vector<std::pair<FontStack::Line, Vec2>> lines;
    /// If not, only the letters do.
    bool outlineCastsShadow = true;

    /// With straight alpha.
    Image paint(Size size) const;
    /// Spells all that paint() reads, for a Bitmap::Recipe.
    std::string stepsToPaint(Size size) const;
};

}  // namespace quadshot
