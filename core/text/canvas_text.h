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
    /// The advance of each character of the text at size 1.
    std::vector<float> advances(std::u32string_view text) const;

private:
    const FontFace& faceFor(char32_t code) const;
};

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

    /// With straight alpha.
    Image paint(Size size) const;
};

}  // namespace quadshot
