#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/assets/font_face.h"
#include "core/image/image.h"
#include "core/text/text_effects.h"

namespace quadshot {

/// This is a font as a browser uses it: a first choice, and others for the characters that it lacks.
struct FontStack {
    std::vector<std::shared_ptr<const FontFace>> faces;
    bool bold = false;
    bool italic = false;

    struct PenGlyph {
        const FontFace* face = nullptr;
        unsigned index = 0;
        /// The place is measured from the start of the baseline, with y down.
        Vec2 at{};
    };
    struct Line {
        std::vector<PenGlyph> glyphs;
        float width = 0;
    };

    Line shape(std::u32string_view text, float size) const;
    /// Gives the advance of each character at size 1, with its kerning to the next. So those from any character to the
    /// end of its line add up to the width of that part of the text.
    std::vector<float> advances(std::u32string_view text) const;

    /// Gives the first character of the text, with the accents that follow it.
    static std::u32string_view firstLetter(std::u32string_view text);
    /// Gives the first face that can draw all of such a letter, or null.
    const FontFace* faceWith(std::u32string_view letter) const;

private:
    /// A browser shapes these characters together.
    struct Word {
        const FontFace* face = nullptr;
        std::u32string_view text;
        bool rightToLeft = false;
    };
    /// The words come from left to right.
    std::vector<Word> wordsOf(std::u32string_view line) const;
};

/// These are fractions of the font size: the drop from a line's top to its baseline, and the room that Creator adds for
/// descenders.
constexpr float baselineDrop = 0.87F;
constexpr float descenderRoom = 0.26F;

/// Gives the size of a canvas that is given this width and height. It drops their fractions.
Size canvasPixels(Vec2 size);

/// These are lines of text to be painted into an image, as on a browser's canvas.
struct CanvasText {
    FontStack font;
    float fontSize = 0;
    Color color;
    std::optional<TextOutline> outline;
    std::optional<TextShadow> shadow;
    /// This is the underline's thickness, or 0 for none.
    float underline = 0;
    /// Each line comes with the start of its baseline, measured from the image's top left.
    std::vector<std::pair<FontStack::Line, Vec2>> lines;
    /// If this is false, only the letters cast the shadow.
    bool outlineCastsShadow = true;

    /// The image has straight alpha.
    Image paint(Size size) const;
    /// Spells all that paint() reads, for a Bitmap::Recipe.
    std::string stepsToPaint(Size size) const;
};

}  // namespace quadshot
