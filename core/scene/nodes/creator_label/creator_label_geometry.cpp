#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/creator_label/label_fits.h"
#include "core/scene/nodes/creator_label/painted_label.h"
#include "core/scene/scratch_geometry.h"
#include "core/text/characters.h"
#include "core/text/text_textures.h"

namespace quadshot {
namespace {

using Overflow = CreatorLabelProps::Overflow;

/// This text is made of one quad for each glyph.
class GlyphLabel {
public:
    GlyphLabel(const CreatorLabelProps& props, std::u32string_view text, const BitmapFont& font, Vec2 box,
               const EngineProfile& engine)
        : props_(props),
          text_(text),
          font_(font),
          box_(box),
          engine_(engine),
          margin_(props.bitmapFont ? 0 : props.outlineWidth()),
          overlap_(engine.text.outlineWidensLetters ? 0 : margin_),
          kerning_(text.size(), props.spacing - 2 * overlap_) {
        const float scale = engine.scalesKerning ? props.fontSize / font.size : 1;
        // The engine does not kern the last pair.
        for (std::size_t i = 0; i + 2 < text.size(); ++i) kerning_[i] += font.kerning(text[i], text[i + 1]) * scale;
    }

    Geometry build(GeometryPart part, TextFit& fit) {
        part.packable = props_.packable;
        const auto shrink = [this] { return FittedText{shrunkSize()}; };
        const float fontSize =
            props_.overflow == Overflow::Shrink ? fitOnce(props_, box_, shrink)->fontSize : props_.fontSize;
        const Vec2 needed = layOut(fontSize);
        const Vec2 size = props_.sizeFor(box_, needed + 2 * margin_);
        const auto [above, below] = overhang();
        fit = {size, {needed.x, needed.y - lineHeight_ + fontSize}, lines_.size(), fontSize};
        float top = size.y - (size.y - needed.y + lineHeight_ - fontSize) * alignShare(props_.verticalAlign);
        for (const TextLine& line : lines_) {
            const float width = rightEdge(line);
            const bool losesSides = props_.overflow == Overflow::Clamp && (!props_.wraps || width > size.x);
            for (PlacedGlyph glyph : line.glyphs) {
                glyph.box.x += (size.x - width) * alignShare(props_.align);
                glyph.box.y += top;
                if (props_.overflow == Overflow::Clamp || props_.overflow == Overflow::Shrink)
                    cutAtTop(glyph, size.y + above);
                if (props_.overflow == Overflow::Clamp) glyph.crop(-below, size.y + above + 1);
                const float middle = glyph.box.x + glyph.box.width / 2;
                if (losesSides && (middle < 0 || middle > size.x)) continue;
                if (glyph.box.width > 0 && glyph.box.height > 0) part.addQuad(glyph.box, glyph.texels);
            }
            top -= lineHeight_;
        }
        return {{std::move(part)}, size};
    }

private:
    float rightEdge(const TextLine& line) const {
        return line.glyphs.empty() ? 0 : line.glyphs.back().box.x + line.glyphs.back().box.width - overlap_;
    }

    /// Tells how far glyphs may reach above and below the box, which is as far as they reach out of their lines.
    std::pair<float, float> overhang() const {
        float above = 0;
        float below = 0;
        if (props_.overflow == Overflow::Clamp && !engine_.text.clampSparesOverhang) return {above, below};
        for (std::size_t row = 0; row < lines_.size(); ++row) {
            for (const PlacedGlyph& glyph : lines_[row].glyphs) {
                above = std::max(above, glyph.box.y + glyph.box.height - static_cast<float>(row) * lineHeight_);
                below = std::max(below, -glyph.box.y - static_cast<float>(lines_.size() - row) * lineHeight_);
            }
        }
        return {above, below};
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

    float shrunkSize() {
        float size = props_.fontSize;
        if (layOut(size).y > box_.y) size = sizeThatFits(size, [&](float tried) { return layOut(tried).y <= box_.y; });
        layOut(size);
        const auto sticksOut = [&](const TextLine& line) {
            const float start = (box_.x - rightEdge(line)) * alignShare(props_.align);
            return std::ranges::any_of(line.glyphs, [&](const PlacedGlyph& glyph) {
                return std::abs(start + glyph.box.x + (glyph.box.width - box_.x) / 2) > box_.x / 2;
            });
        };
        if (!engine_.shrinksAtOnce && std::ranges::none_of(lines_, sticksOut)) return size;
        const auto fitsAcross = [&](float tried) { return layOut(tried).x <= box_.x; };
        return fitsAcross(size) ? size : sizeThatFits(size, fitsAcross);
    }

    /// Returns the room that the text takes.
    Vec2 layOut(float fontSize) {
        const float scale = fontSize / font_.size;
        const float limit = props_.wrapLimit(box_);
        lines_ = breakLines(text_, font_, scale, kerning_, limit > 0 ? limit + margin_ : 0);
        float widest = std::numeric_limits<float>::lowest();
        for (TextLine& line : lines_) {
            for (PlacedGlyph& glyph : line.glyphs) {
                glyph.box.x -= margin_;
                glyph.box.y += overlap_;
            }
            widest = std::max(widest, rightEdge(line));
        }
        // Only a painted text takes a line height of 0 for its font's size.
        lineHeight_ = props_.lineHeight * (props_.overflow == Overflow::Shrink ? scale : 1);
        return {widest, static_cast<float>(lines_.size()) * lineHeight_};
    }

    const CreatorLabelProps& props_;
    std::u32string_view text_;
    const BitmapFont& font_;
    Vec2 box_;
    const EngineProfile& engine_;
    /// These are the outline around each letter of Cache Mode CHAR, and how much of it lies over the next letter's
    /// room.
    float margin_;
    float overlap_;
    std::vector<float> kerning_;
    std::vector<TextLine> lines_;
    float lineHeight_ = 0;
};

/// Puts the label's characters on the sheet that all labels share, and returns them as a bitmap font.
BitmapFont cachedCharacters(const CreatorLabelProps& props, std::u32string_view text, CharSheet& sheet,
                            const GeometryContext& context) {
    const float scale = props.fontScale();
    const float margin = props.outlineWidth();
    const std::string style = fmt::format("{} {} {} {} {} {} {}", props.faces.faces[0]->file(), props.faces.bold,
                                          props.faces.italic, props.fontSize * scale, toHex(props.textColor), margin,
                                          toHex(props.outline.value_or(TextOutline{}).color));
    CanvasText painted{props.faces, props.fontSize * scale, props.textColor, props.outline, {}, 0, {}};
    if (painted.outline) painted.outline->size *= scale;
    BitmapFont font;
    font.size = painted.fontSize;
    std::optional<char32_t> firstLost;
    for (const char32_t code : text) {
        if (code == '\n' || font.glyphs.contains(code)) continue;
        if (const std::optional<Rect> cell = sheet.cell(code, style, painted, margin)) {
            font.glyphs[code] = {*cell, Vec2(0, -descenderRoom / 2 * font.size), cell->width};
        } else if (!firstLost) {
            firstLost = code;
        }
    }
    if (firstLost) {
        context.warn(Warning::CharSheetFull,
                     fmt::format("the {0} x {0} sheet of Cache Mode CHAR is full, so {1} and later new letters are not "
                                 "drawn; use fewer sizes and colours, or another cache mode",
                                 sheet.texture().size.width, inQuotes(toUtf8({&*firstLost, 1}))));
    }
    return font;
}

/// `box` is the node's saved size. The geometry has the size that the overflow mode makes of it.
Geometry makeCreatorLabelGeometry(const CreatorLabelProps& props, Vec2 box, const GeometryContext& context,
                                  TextFit& fit) {
    fit.size = props.sizeFor(box, {0, props.lineHeight * (props.bitmapFont ? 1 : 1 + descenderRoom)});
    if (props.text.find_first_not_of('\r') == std::string::npos) return {{}, fit.size};
    if (!props.bitmapFont && props.cache != CreatorLabelProps::Cache::Char)
        return paintedLabelGeometry(props, box, context, fit);
    const std::u32string text = labelCharacters(props.text);
    const auto partFor = [&](const Texture& texture) {
        GeometryPart part = context.texturedPart(CommandKind::Quads, texture, props.blend, props.shader);
        part.spriteFrame = {0, 0, texture.size.vector().x, texture.size.vector().y};
        return part;
    };
    if (props.bitmapFont) {
        props.bitmapFont->warnOfMissingGlyphs(text, context.warn);
        return GlyphLabel(props, text, *props.bitmapFont->metrics, box, context.engine)
            .build(partFor(*props.bitmapFont->pages[0]), fit);
    }
    CharSheet& sheet = context.textTextures.charSheet(context.engine.text.charSheetSide);
    const BitmapFont font = cachedCharacters(props, text, sheet, context);
    return GlyphLabel(props, text, font, box, context.engine).build(partFor(sheet.texture()), fit);
}

}  // namespace

RendererFactory CreatorLabelProps::prepare(BuildContext& context) const {
    const auto claimRoom = [this](BuildContext& copy, const Geometry& geometry) {
        const bool isPainted = !bitmapFont && cache != Cache::Char;
        copy.claimVertices(bitmapFont  ? LoadPhase::Second
                           : isPainted ? LoadPhase::First
                                       : LoadPhase::Third,
                           isPainted ? 4 : geometry.bufferVertexCount());
        const EngineProfile::PackOrder order = copy.geometry.engine.packOrder;
        if (order != EngineProfile::PackOrder::FirstUse)
            copy.claimAtlas(
                bitmapFont || order == EngineProfile::PackOrder::LabelsFirst ? LoadPhase::First : LoadPhase::Second,
                geometry);
    };
    TextFit unused;
    Geometry made = makeCreatorLabelGeometry(*this, context.node().transform.contentSize, context.geometry, unused);
    if (atlasPage && !bitmapFont && cache != Cache::Char && !made.parts.empty())
        context.stage.context.binder.assignAtlasPage(*made.parts[0].material.texture, *atlasPage);
    if (fontFile && !bitmapFont && cache == Cache::Char && context.geometry.engine.drawsTrueTypeCharsAlone) {
        for (GeometryPart& part : made.parts) part.material.isPrivate = true;
    }
    return context.drawing(std::move(made), claimRoom);
}

TextFit CreatorLabelProps::measure(Vec2 box, const EngineProfile& engine) const {
    TextFit fit;
    makeCreatorLabelGeometry(*this, box, ScratchGeometry(engine).context, fit);
    return fit;
}

}  // namespace quadshot
