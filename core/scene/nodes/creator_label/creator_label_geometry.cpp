#include "core/scene/nodes/creator_label/creator_label_geometry.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/base/text.h"
#include "core/text/characters.h"
#include "core/text/text_textures.h"

namespace quadshot {
namespace {

using Overflow = CreatorLabelLook::Overflow;

/// As fractions of the font size: from a line's top to its baseline, and the room added for descenders.
constexpr float baselineDrop = 0.87F;
constexpr float descenderRoom = 0.26F;

/// The largest whole font size up to `most` that fits, and at least 1.
template <typename Fits>
float sizeThatFits(float most, Fits fits) {
    int low = 1;
    for (int high = truncateToInt(most); low < high;) {
        const int middle = (low + high + 1) / 2;
        if (fits(static_cast<float>(middle))) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return static_cast<float>(low);
}

/// Text made of one quad for each glyph.
class GlyphLabel {
public:
    GlyphLabel(const CreatorLabelLook& look, std::u32string_view text, const BitmapFont& font, Vec2 box)
        : look_(look), text_(text), font_(font), box_(box), kerning_(text.size(), look.spacing) {
        for (std::size_t i = 0; i + 2 < text.size(); ++i) kerning_[i] += font.kerning(text[i], text[i + 1]);
    }

    Shape build(ShapePart part) {
        const float fontSize = look_.overflow == Overflow::Shrink ? shrunkSize() : look_.fontSize;
        const Vec2 needed = layOut(fontSize);
        const Vec2 size = look_.sizeFor(box_, needed);
        float top = size.y - (size.y - needed.y + lineHeight_ - fontSize) * alignShare(look_.verticalAlign);
        for (const TextLine& line : lines_) {
            const float width = rightEdge(line);
            const bool losesSides = look_.overflow == Overflow::Clamp && (!look_.wraps || width > size.x);
            for (PlacedGlyph glyph : line.glyphs) {
                glyph.box.x += (size.x - width) * alignShare(look_.align);
                glyph.box.y += top;
                if (look_.overflow == Overflow::Clamp || look_.overflow == Overflow::Shrink) cutAtTop(glyph, size.y);
                if (look_.overflow == Overflow::Clamp) glyph.crop(0, size.y + 1);
                const float middle = glyph.box.x + glyph.box.width / 2;
                if (losesSides && (middle < 0 || middle > size.x)) continue;
                if (glyph.box.width > 0 && glyph.box.height > 0) part.addQuad(glyph.box, glyph.texels);
            }
            top -= lineHeight_;
        }
        return {{std::move(part)}, size};
    }

private:
    static float rightEdge(const TextLine& line) {
        return line.glyphs.empty() ? 0 : line.glyphs.back().box.x + line.glyphs.back().box.width;
    }

    /// The engine takes off as many texels as the glyph has pixels too many, whatever its scale.
    static void cutAtTop(PlacedGlyph& glyph, float top) {
        const float excess = glyph.box.y + glyph.box.height - top;
        if (excess <= 0 || glyph.texels.height <= 0) return;
        glyph.box.height *= 1 - excess / glyph.texels.height;
        glyph.box.y = top - glyph.box.height;
        glyph.texels.y += excess;
        glyph.texels.height -= excess;
    }

    /// Text that is too wide is shrunk only once the middle of a glyph is outside the box.
    float shrunkSize() {
        float size = look_.fontSize;
        if (layOut(size).y > box_.y) size = sizeThatFits(size, [&](float tried) { return layOut(tried).y <= box_.y; });
        layOut(size);
        const auto sticksOut = [&](const TextLine& line) {
            const float start = (box_.x - rightEdge(line)) * alignShare(look_.align);
            return std::ranges::any_of(line.glyphs, [&](const PlacedGlyph& glyph) {
                return std::abs(start + glyph.box.x + (glyph.box.width - box_.x) / 2) > box_.x / 2;
            });
        };
        if (std::ranges::none_of(lines_, sticksOut)) return size;
        return sizeThatFits(size, [&](float tried) { return layOut(tried).x <= box_.x; });
    }

    /// Returns the room that the text takes.
    Vec2 layOut(float fontSize) {
        const float scale = fontSize / font_.size;
        lines_ = breakLines(text_, font_, scale, kerning_, look_.wrapLimit(box_));
        lineHeight_ = (look_.lineHeight > 0 ? look_.lineHeight : look_.fontSize) *
                      (look_.overflow == Overflow::Shrink ? scale : 1);
        return {rightEdge(std::ranges::max(lines_, {}, rightEdge)), static_cast<float>(lines_.size()) * lineHeight_};
    }

    const CreatorLabelLook& look_;
    std::u32string_view text_;
    const BitmapFont& font_;
    Vec2 box_;
    std::vector<float> kerning_;
    std::vector<TextLine> lines_;
    float lineHeight_ = 0;
};

Size wholePixels(Vec2 size) {
    constexpr float largestCanvas = 2048;
    size = glm::clamp(glm::ceil(size), 1.F, largestCanvas);
    return {truncateToInt(size.x), truncateToInt(size.y)};
}

/// Puts the label's characters on the sheet that all labels share, and returns them as a bitmap font.
BitmapFont cachedCharacters(const CreatorLabelLook& look, std::u32string_view text, GlyphSheet& sheet) {
    const float margin = look.outline ? look.outline->size : 0;
    const std::string style =
        fmt::format("{} {} {} {} {} {} {}", look.faces.faces[0]->file(), look.faces.bold, look.faces.italic,
                    look.fontSize, toHex(look.textColor), margin, toHex(look.outline.value_or(TextOutline{}).color));
    BitmapFont font;
    font.size = look.fontSize;
    for (const char32_t code : text) {
        if (code == '\n' || font.glyphs.contains(code)) continue;
        const FontStack::Line letter = look.faces.shape({&code, 1}, look.fontSize);
        const Vec2 size = Vec2(letter.width, (1 + descenderRoom) * look.fontSize) + 2 * margin;
        const GlyphSheet::Cell cell = sheet.cell(fmt::format("{} {}", static_cast<unsigned>(code), style), [&] {
            const CanvasText canvas{look.faces,
                                    look.fontSize,
                                    look.textColor,
                                    look.outline,
                                    {},
                                    0,
                                    {{letter, Vec2(0, look.fontSize) + margin}}};
            return std::pair(canvas.paint(wholePixels(size)), Vec2(0, (baselineDrop - 1) * look.fontSize));
        });
        font.glyphs[code] = {cell.texels, cell.offset - Vec2(0, margin), letter.width};
    }
    return font;
}

/// Text painted into a texture of its own, and drawn as one quad.
class PaintedLabel {
public:
    PaintedLabel(const CreatorLabelLook& look, std::u32string_view text, Vec2 box)
        : look_(look),
          text_(text),
          box_(box),
          advances_(look.faces.advances(text)),
          stroke_(look.outline ? look.outline->size : 0),
          canvas_{look.faces, look.fontSize, look.textColor, look.outline, look.shadow, look.underline, {}} {}

    Shape build(const Workshop& workshop) {
        const auto fits = [&](float size) {
            const Vec2 taken = layOut(size);
            return taken.x <= box_.x && taken.y - descenderRoom * lineHeight_ <= box_.y;
        };
        // For text that wraps, the engine's search starts one size too high.
        const Vec2 needed =
            layOut(look_.overflow == Overflow::Shrink ? sizeThatFits(look_.fontSize + (look_.wraps ? 1.F : 0.F), fits)
                                                      : look_.fontSize);
        const Vec2 size = glm::max(look_.sizeFor(box_, needed), 0.F);
        // A shadow reaches out of the node's box, and the quad with it.
        const Vec2 shift = look_.shadow ? look_.shadow->offset * Vec2(1, -1) : Vec2(0);
        const float blur = look_.shadow ? look_.shadow->blur : 0;
        const Vec2 before = glm::max(blur - shift, 0.F);
        const Vec2 quad = size + before + glm::max(blur + shift, 0.F);
        placeLines(size, before);

        const Texture& texture = workshop.textTextures.add(makeTexture(wholePixels(quad)));
        ShapePart part = workshop.texturedPart(CommandKind::Quads, texture, look_.blend, look_.program.get());
        const Vec2 shown = glm::min(quad, texture.size.vector());
        part.addQuad({-before.x, size.y + before.y - shown.y, shown.x, shown.y}, {0, 0, shown.x, shown.y});
        return {{std::move(part)}, size};
    }

private:
    /// Returns the room that the text takes.
    Vec2 layOut(float fontSize) {
        canvas_.fontSize = fontSize;
        lineHeight_ = std::floor(look_.lineHeight > 0 ? look_.lineHeight * fontSize / look_.fontSize : fontSize);
        canvas_.lines.clear();
        float widest = 0;
        const float limit = look_.wrapLimit(box_);
        for (const TextLine& line : breakLines(text_, advances_, fontSize, std::vector<float>(text_.size()), limit)) {
            std::u32string codes;
            for (const PlacedGlyph& glyph : line.glyphs) codes += glyph.code;

            widest =
                std::max(widest, canvas_.lines.emplace_back(look_.faces.shape(codes, fontSize), Vec2()).first.width);
        }
        const float slant = look_.faces.italic ? fontSize * std::tan(toRadians(12)) : 0;
        return Vec2(widest + slant, (static_cast<float>(canvas_.lines.size()) + descenderRoom) * lineHeight_) +
               2 * stroke_;
    }

    void placeLines(Vec2 size, Vec2 corner) {
        const Vec2 inner = size - 2 * stroke_;
        const float spare = inner.y - static_cast<float>(canvas_.lines.size() - 1) * lineHeight_ - canvas_.fontSize;
        float baseline = baselineDrop * canvas_.fontSize + spare * alignShare(look_.verticalAlign);
        if (look_.verticalAlign == Align::End) baseline -= descenderRoom / 2 * canvas_.fontSize;
        for (auto& [line, start] : canvas_.lines) {
            start = corner + stroke_ + Vec2((inner.x - line.width) * alignShare(look_.align), baseline);
            baseline += lineHeight_;
        }
    }

    Texture makeTexture(Size size) const {
        const bool premultiplied = look_.blend && look_.blend->source == BlendFactor::One;
        const auto paint = [canvas = canvas_, size, premultiplied] {
            Image image = canvas.paint(size);
            if (premultiplied) image.premultiply();
            return image;
        };
        constexpr std::size_t shownCharacters = 16;
        Texture texture{"text " + inQuotes(toUtf8(text_.substr(0, shownCharacters))), size,
                        std::make_shared<Bitmap>(paint), Texture::Origin::Text, premultiplied};
        texture.packable = look_.cache == CreatorLabelLook::Cache::Bitmap && !premultiplied;
        return texture;
    }

    const CreatorLabelLook& look_;
    std::u32string_view text_;
    Vec2 box_;
    BitmapFont advances_;
    float stroke_;
    CanvasText canvas_;
    float lineHeight_ = 0;
};

}  // namespace

Shape makeCreatorLabelShape(const CreatorLabelLook& look, Vec2 box, const Workshop& workshop) {
    const std::u32string text = labelCharacters(look.text);
    if (text.empty()) return {{}, look.sizeFor(box, {0, look.lineHeight * (look.bitmapFont ? 1 : 1 + descenderRoom)})};
    const auto partFor = [&](const Texture& texture) {
        return workshop.texturedPart(CommandKind::Quads, texture, look.blend, look.program.get());
    };
    if (look.bitmapFont) {
        warnOfMissingGlyphs(text, *look.bitmapFont, workshop);
        return GlyphLabel(look, text, *look.bitmapFont->metrics, box).build(partFor(*look.bitmapFont->pages[0]));
    }
    if (look.cache != CreatorLabelLook::Cache::Char) return PaintedLabel(look, text, box).build(workshop);
    GlyphSheet& sheet = workshop.textTextures.sheet("char cache", "(char cache)", 2052);
    const BitmapFont font = cachedCharacters(look, text, sheet);
    return GlyphLabel(look, text, font, box).build(partFor(sheet.texture()));
}

}  // namespace quadshot
