#pragma once

#include "core/assets/font_face.h"
#include "core/scene/geometry_context.h"
#include "core/text/label_layout.h"
#include "core/text/text_effects.h"

namespace quadshot {

/// A BMFont with the textures of its pages.
struct PagedFont {
    std::string name;
    std::shared_ptr<const BitmapFont> metrics;
    std::vector<const Texture*> pages;
};

/// Cocos2d-x's Label. It has either a bitmap font or a face.
struct LabelProps {
    std::string text;
    std::optional<PagedFont> bitmapFont;
    std::shared_ptr<const FontFace> face;
    std::optional<float> fontSize;
    TextBox box;
    Color textColor = white;
    std::optional<TextShadow> shadow;
    std::optional<TextOutline> outline;
    /// Draws a face as a bitmap font exported from it would be drawn: in one pass that can be batched.
    bool asBitmapFont = false;
};

void warnOfMissingGlyphs(std::u32string_view text, const PagedFont& font, const GeometryContext& context);

Geometry makeLabelGeometry(const LabelProps& props, const GeometryContext& context);

}  // namespace quadshot
