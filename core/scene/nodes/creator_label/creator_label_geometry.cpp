#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/creator_label/char_cache_renderer.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/creator_label/label_fits.h"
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

std::shared_ptr<const FittedText> fitOnce(const CreatorLabelProps& props, Vec2 box,
                                          const std::function<FittedText()>& fit) {
    return props.fits ? props.fits->of(props, box, fit) : std::make_shared<const FittedText>(fit());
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
        const auto shrink = [this] { return FittedText{shrunkSize()}; };
        const float fontSize =
            props_.overflow == Overflow::Shrink ? fitOnce(props_, box_, shrink)->fontSize : props_.fontSize;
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

float strokeOf(const CreatorLabelProps& props) {
    return props.outline ? props.outline->size : 0;
}

Size wholePixels(Vec2 size) {
    constexpr float largestCanvas = 2048;
    size = glm::clamp(glm::ceil(size), 1.F, largestCanvas);
    return {truncateToInt(size.x), truncateToInt(size.y)};
}

/// Puts the label's characters on the sheet that all labels share, and returns them as a bitmap font.
BitmapFont cachedCharacters(const CreatorLabelProps& props, std::u32string_view text, GlyphSheet& sheet) {
    const float margin = strokeOf(props);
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

/// Italic text has this much more room on its right, and is aligned in the rest.
float roomForSlant(const CreatorLabelProps& props, float fontSize) {
    return props.faces.italic ? fontSize * math::tan(toRadians(12)) : 0;
}

FittedText fitPaintedText(const CreatorLabelProps& props, Vec2 box) {
    const std::u32string text = labelCharacters(props.text);
    const std::vector<float> advances = props.faces.advances(text);
    const auto layOut = [&](float fontSize) {
        FittedText laid{fontSize,
                        std::floor(props.lineHeight > 0 ? props.lineHeight * fontSize / props.fontSize : fontSize)};
        float widest = 0;
        for (const std::u32string_view line : wrapCanvasText(text, advances, fontSize, props.wrapLimit(box)))
            widest = std::max(widest, laid.lines.emplace_back(props.faces.shape(line, fontSize)).width);
        const float height = (static_cast<float>(laid.lines.size()) + descenderRoom) * laid.lineHeight;
        laid.needed = Vec2(widest + roomForSlant(props, fontSize), height) + 2 * strokeOf(props);
        return laid;
    };
    const auto fits = [&](float fontSize) {
        const FittedText laid = layOut(fontSize);
        return laid.needed.x <= box.x && laid.needed.y - descenderRoom * laid.lineHeight <= box.y;
    };
    // For text that wraps, the engine's search starts one size too high.
    FittedText fitted =
        layOut(props.overflow == Overflow::Shrink ? sizeThatFits(props.fontSize + (props.wraps ? 1.F : 0.F), fits)
                                                  : props.fontSize);
    constexpr std::size_t shownCharacters = 16;
    fitted.name = "text " + inQuotes(toUtf8(text.substr(0, shownCharacters)));
    return fitted;
}

/// Text painted into a texture of its own, and drawn as one quad.
class PaintedLabel {
public:
    PaintedLabel(const CreatorLabelProps& props, Vec2 box)
        : props_(props), box_(box), fitted_(fitOnce(props, box, [&] { return fitPaintedText(props, box); })) {}

    Geometry build(const GeometryContext& context, TextFit& fit) const {
        const auto& [fontSize, lineHeight, needed, lines, name] = *fitted_;
        const Vec2 size = glm::max(props_.sizeFor(box_, needed), 0.F);
        const float height = static_cast<float>(lines.size() - 1) * lineHeight + fontSize;
        fit = {size, {needed.x, height}, lines.size(), fontSize};
        // A shadow reaches out of the node's box, and the quad with it.
        const Vec2 shift = props_.shadow ? props_.shadow->offset * Vec2(1, -1) : Vec2(0);
        const float blur = props_.shadow ? props_.shadow->blur : 0;
        const Vec2 before = glm::max(blur - shift, 0.F);
        const Vec2 quad = size + before + glm::max(blur + shift, 0.F);

        const Texture& texture =
            context.textTextures.add(makeTexture(wholePixels(quad), placeLines(size, before), context.engine));
        GeometryPart part = context.texturedPart(CommandKind::Quads, texture, props_.blend, props_.shader);
        const Vec2 shown = glm::min(quad, texture.size.vector());
        const bool isSqueezed = props_.shadow && context.engine.squeezesShadow;
        part.addQuad(
            isSqueezed ? Rect{0, 0, size.x, size.y} : Rect{-before.x, size.y + before.y - shown.y, shown.x, shown.y},
            {0, 0, shown.x, shown.y});
        return {{std::move(part)}, size, props_.isSystemText};
    }

private:
    /// Returns the start of each line's baseline.
    std::vector<Vec2> placeLines(Vec2 size, Vec2 corner) const {
        const auto& [fontSize, lineHeight, needed, lines, name] = *fitted_;
        const float stroke = strokeOf(props_);
        const Vec2 inner = size - 2 * stroke - Vec2(roomForSlant(props_, fontSize), 0);
        const float spare = inner.y - static_cast<float>(lines.size() - 1) * lineHeight - fontSize;
        float baseline = baselineDrop * fontSize + spare * alignShare(props_.verticalAlign);
        if (props_.verticalAlign == Align::End) baseline -= descenderRoom / 2 * fontSize;
        std::vector<Vec2> starts;
        starts.reserve(lines.size());
        for (const FontStack::Line& line : lines) {
            starts.push_back(corner + stroke + Vec2((inner.x - line.width) * alignShare(props_.align), baseline));
            baseline += lineHeight;
        }
        return starts;
    }

    Texture makeTexture(Size size, std::vector<Vec2> starts, const EngineProfile& engine) const {
        const bool premultiplied =
            engine.sourceOnePremultiplies && props_.blend && props_.blend->source == BlendFactor::One;
        const CanvasText style{
            props_.faces, fitted_->fontSize, props_.textColor, props_.outline, props_.shadow, props_.underline, {}};
        const auto paint = [style, fitted = fitted_, starts = std::move(starts), size, premultiplied] {
            CanvasText canvas = style;
            for (std::size_t i = 0; i < starts.size(); ++i) canvas.lines.emplace_back(fitted->lines[i], starts[i]);
            Image image = canvas.paint(size);
            if (premultiplied) image.premultiply();
            return image;
        };
        Texture texture{fitted_->name, size, std::make_shared<Bitmap>(paint), Texture::Origin::Text, premultiplied};
        texture.packable = props_.cache == CreatorLabelProps::Cache::Bitmap && !premultiplied;
        return texture;
    }

    const CreatorLabelProps& props_;
    Vec2 box_;
    std::shared_ptr<const FittedText> fitted_;
};

/// `box` is the node's saved size. The geometry has the size that the overflow mode makes of it.
Geometry makeCreatorLabelGeometry(const CreatorLabelProps& props, Vec2 box, const GeometryContext& context,
                                  TextFit& fit) {
    fit.size = props.sizeFor(box, {0, props.lineHeight * (props.bitmapFont ? 1 : 1 + descenderRoom)});
    if (props.text.find_first_not_of('\r') == std::string::npos) return {{}, fit.size};
    if (!props.bitmapFont && props.cache != CreatorLabelProps::Cache::Char)
        return PaintedLabel(props, box).build(context, fit);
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
