#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/creator_label/char_cache_renderer.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/scratch_geometry.h"
#include "core/text/canvas_wrap.h"
#include "core/text/characters.h"
#include "core/text/text_textures.h"

namespace quadshot {
namespace {

using Overflow = CreatorLabelProps::Overflow;

/// As fractions of the font size: from a line's top to its baseline, and the room added for descenders.
constexpr float baselineDrop = 0.87F;
constexpr float descenderRoom = 0.26F;
/// Room for the widest canvas, with the gaps that the packer leaves around it.
constexpr int charCacheWidth = 2052;

/// The largest whole font size up to `max` that fits, and at least 1.
template <typename Fits>
float sizeThatFits(float max, Fits fits) {
    int low = 1;
    for (int high = truncateToInt(max); low < high;) {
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
    GlyphLabel(const CreatorLabelProps& props, std::u32string_view text, const BitmapFont& font, Vec2 box,
               const EngineProfile& engine)
        : props_(props), text_(text), font_(font), box_(box), engine_(engine), kerning_(text.size(), props.spacing) {
        const float scale = engine.scalesKerning ? props.fontSize / font.size : 1;
        // The engine does not kern the last pair.
        for (std::size_t i = 0; i + 2 < text.size(); ++i) kerning_[i] += font.kerning(text[i], text[i + 1]) * scale;
    }

    Geometry build(GeometryPart part, TextFit& fit) {
        part.packable = props_.packable;
        const float fontSize = props_.overflow == Overflow::Shrink ? shrunkSize() : props_.fontSize;
        const Vec2 needed = layOut(fontSize);
        const Vec2 size = props_.sizeFor(box_, needed);
        fit = {size, {needed.x, needed.y - lineHeight_ + fontSize}, lines_.size(), fontSize};
        float top = size.y - (size.y - needed.y + lineHeight_ - fontSize) * alignShare(props_.verticalAlign);
        for (const TextLine& line : lines_) {
            const float width = rightEdge(line);
            const bool losesSides = props_.overflow == Overflow::Clamp && (!props_.wraps || width > size.x);
            for (PlacedGlyph glyph : line.glyphs) {
                glyph.box.x += (size.x - width) * alignShare(props_.align);
                glyph.box.y += top;
                if (props_.overflow == Overflow::Clamp || props_.overflow == Overflow::Shrink) cutAtTop(glyph, size.y);
                if (props_.overflow == Overflow::Clamp) glyph.crop(0, size.y + 1);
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
        lines_ = breakLines(text_, font_, scale, kerning_, props_.wrapLimit(box_));
        lineHeight_ = (props_.lineHeight > 0 ? props_.lineHeight : props_.fontSize) *
                      (props_.overflow == Overflow::Shrink ? scale : 1);
        return {rightEdge(std::ranges::max(lines_, {}, rightEdge)), static_cast<float>(lines_.size()) * lineHeight_};
    }

    const CreatorLabelProps& props_;
    std::u32string_view text_;
    const BitmapFont& font_;
    Vec2 box_;
    const EngineProfile& engine_;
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
BitmapFont cachedCharacters(const CreatorLabelProps& props, std::u32string_view text, GlyphSheet& sheet) {
    const float margin = props.outline ? props.outline->size : 0;
    const std::string style =
        fmt::format("{} {} {} {} {} {} {}", props.faces.faces[0]->file(), props.faces.bold, props.faces.italic,
                    props.fontSize, toHex(props.textColor), margin, toHex(props.outline.value_or(TextOutline{}).color));
    BitmapFont font;
    font.size = props.fontSize;
    for (const char32_t code : text) {
        if (code == '\n' || font.glyphs.contains(code)) continue;
        const FontStack::Line letter = props.faces.shape({&code, 1}, props.fontSize);
        const Vec2 size = Vec2(letter.width, (1 + descenderRoom) * props.fontSize) + 2 * margin;
        const GlyphSheet::Cell cell = sheet.cell(fmt::format("{} {}", static_cast<unsigned>(code), style), [&] {
            const CanvasText canvas{props.faces,
                                    props.fontSize,
                                    props.textColor,
                                    props.outline,
                                    {},
                                    0,
                                    {{letter, Vec2(0, props.fontSize) + margin}}};
            return std::pair(canvas.paint(wholePixels(size)), Vec2(0, (baselineDrop - 1) * props.fontSize));
        });
        // A line ends where its last character does, not where that one's whole pixels do.
        const Rect texels{cell.texels.x, cell.texels.y, std::min(size.x, cell.texels.width), cell.texels.height};
        font.glyphs[code] = {texels, cell.offset - Vec2(0, margin), letter.width};
    }
    return font;
}

/// Text painted into a texture of its own, and drawn as one quad.
class PaintedLabel {
public:
    PaintedLabel(const CreatorLabelProps& props, std::u32string_view text, Vec2 box)
        : props_(props),
          text_(text),
          box_(box),
          advances_(props.faces.advances(text)),
          stroke_(props.outline ? props.outline->size : 0),
          canvas_{props.faces, props.fontSize, props.textColor, props.outline, props.shadow, props.underline, {}} {}

    Geometry build(const GeometryContext& context, TextFit& fit) {
        const auto fits = [&](float size) {
            const Vec2 taken = layOut(size);
            return taken.x <= box_.x && taken.y - descenderRoom * lineHeight_ <= box_.y;
        };
        // For text that wraps, the engine's search starts one size too high.
        const Vec2 needed = layOut(props_.overflow == Overflow::Shrink
                                       ? sizeThatFits(props_.fontSize + (props_.wraps ? 1.F : 0.F), fits)
                                       : props_.fontSize);
        const Vec2 size = glm::max(props_.sizeFor(box_, needed), 0.F);
        const float height = static_cast<float>(canvas_.lines.size() - 1) * lineHeight_ + canvas_.fontSize;
        fit = {size, {needed.x, height}, canvas_.lines.size(), canvas_.fontSize};
        // A shadow reaches out of the node's box, and the quad with it.
        const Vec2 shift = props_.shadow ? props_.shadow->offset * Vec2(1, -1) : Vec2(0);
        const float blur = props_.shadow ? props_.shadow->blur : 0;
        const Vec2 before = glm::max(blur - shift, 0.F);
        const Vec2 quad = size + before + glm::max(blur + shift, 0.F);
        placeLines(size, before);

        const Texture& texture = context.textTextures.add(makeTexture(wholePixels(quad), context.engine));
        GeometryPart part = context.texturedPart(CommandKind::Quads, texture, props_.blend, props_.shader);
        const Vec2 shown = glm::min(quad, texture.size.vector());
        const bool isSqueezed = props_.shadow && context.engine.squeezesShadow;
        part.addQuad(
            isSqueezed ? Rect{0, 0, size.x, size.y} : Rect{-before.x, size.y + before.y - shown.y, shown.x, shown.y},
            {0, 0, shown.x, shown.y});
        return {{std::move(part)}, size, props_.isSystemText};
    }

private:
    /// Italic text has this much more room on its right, and is aligned in the rest.
    float roomForSlant() const { return props_.faces.italic ? canvas_.fontSize * math::tan(toRadians(12)) : 0; }

    /// Returns the room that the text takes.
    Vec2 layOut(float fontSize) {
        canvas_.fontSize = fontSize;
        lineHeight_ = std::floor(props_.lineHeight > 0 ? props_.lineHeight * fontSize / props_.fontSize : fontSize);
        canvas_.lines.clear();
        float widest = 0;
        const float limit = props_.wrapLimit(box_);
        for (const std::u32string_view line : wrapCanvasText(text_, advances_, fontSize, limit))
            widest =
                std::max(widest, canvas_.lines.emplace_back(props_.faces.shape(line, fontSize), Vec2()).first.width);
        return Vec2(widest + roomForSlant(), (static_cast<float>(canvas_.lines.size()) + descenderRoom) * lineHeight_) +
               2 * stroke_;
    }

    void placeLines(Vec2 size, Vec2 corner) {
        const Vec2 inner = size - 2 * stroke_ - Vec2(roomForSlant(), 0);
        const float spare = inner.y - static_cast<float>(canvas_.lines.size() - 1) * lineHeight_ - canvas_.fontSize;
        float baseline = baselineDrop * canvas_.fontSize + spare * alignShare(props_.verticalAlign);
        if (props_.verticalAlign == Align::End) baseline -= descenderRoom / 2 * canvas_.fontSize;
        for (auto& [line, start] : canvas_.lines) {
            start = corner + stroke_ + Vec2((inner.x - line.width) * alignShare(props_.align), baseline);
            baseline += lineHeight_;
        }
    }

    Texture makeTexture(Size size, const EngineProfile& engine) const {
        const bool premultiplied =
            engine.sourceOnePremultiplies && props_.blend && props_.blend->source == BlendFactor::One;
        const auto paint = [canvas = canvas_, size, premultiplied] {
            Image image = canvas.paint(size);
            if (premultiplied) image.premultiply();
            return image;
        };
        constexpr std::size_t shownCharacters = 16;
        Texture texture{"text " + inQuotes(toUtf8(text_.substr(0, shownCharacters))), size,
                        std::make_shared<Bitmap>(paint), Texture::Origin::Text, premultiplied};
        texture.packable = props_.cache == CreatorLabelProps::Cache::Bitmap && !premultiplied;
        return texture;
    }

    const CreatorLabelProps& props_;
    std::u32string_view text_;
    Vec2 box_;
    std::vector<float> advances_;
    float stroke_;
    CanvasText canvas_;
    float lineHeight_ = 0;
};

/// `box` is the node's saved size. The geometry has the size that the overflow mode makes of it.
Geometry makeCreatorLabelGeometry(const CreatorLabelProps& props, Vec2 box, const GeometryContext& context,
                                  TextFit& fit) {
    const std::u32string text = labelCharacters(props.text);
    fit.size = props.sizeFor(box, {0, props.lineHeight * (props.bitmapFont ? 1 : 1 + descenderRoom)});
    if (text.empty()) return {{}, fit.size};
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
    if (props.cache != CreatorLabelProps::Cache::Char) return PaintedLabel(props, text, box).build(context, fit);
    GlyphSheet& sheet = context.textTextures.sheet("char cache", "(char cache)", charCacheWidth);
    const BitmapFont font = cachedCharacters(props, text, sheet);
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
    if (bitmapFont || cache != Cache::Char || made.parts.empty()) return context.drawing(std::move(made), claimRoom);
    return [shared = std::make_shared<Geometry>(context.charged(std::move(made))), claimRoom](BuildContext& copy) {
        copy.attach<CharCacheRenderer>(*shared, *shared->parts[0].material.texture);
        copy.node().transform.contentSize = shared->contentSize;
        claimRoom(copy, *shared);
    };
}

TextFit CreatorLabelProps::measure(Vec2 box, const EngineProfile& engine) const {
    TextFit fit;
    makeCreatorLabelGeometry(*this, box, ScratchGeometry(engine).context, fit);
    return fit;
}

}  // namespace quadshot
