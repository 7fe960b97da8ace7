#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/label/label.h"
#include "core/scene/scratch_geometry.h"
#include "core/text/characters.h"
#include "core/text/text_textures.h"

namespace quadshot {
namespace {

/// The engine has a bug: the amount for a pair moves its first glyph instead of its second.
std::vector<float> earlyKerning(std::u32string_view text, const BitmapFont& font, const GeometryContext& context) {
    std::vector<float> kerning(text.size());
    bool warned = false;
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
        const float amount = font.kerning(text[i], text[i + 1]);
        if (i > 0) kerning[i - 1] = amount;
        if (amount == 0 || std::exchange(warned, true)) continue;
        context.warn(Warning::KerningQuirk,
                     fmt::format("the engine applies the kerning of {} one glyph early, and it is drawn so here",
                                 inQuotes(toUtf8(text.substr(i, 2)))));
    }
    return kerning;
}

void warnOfWrongCrop(const LaidOutText& laidOut, const GeometryContext& context) {
    if (!laidOut.isCroppedWrongly) return;
    context.warn(Warning::LabelCropQuirk,
                 R"(its letters are cut in the wrong place, as in the engine; make "dimensions" as tall as the text)");
}

Geometry makeBitmapLabel(const LabelProps& props, std::u32string_view text, const GeometryContext& context) {
    const PagedFont& font = *props.bitmapFont;
    font.warnOfMissingGlyphs(text, context.warn);
    const float scale = props.fontSize.value_or(font.metrics->size) / font.metrics->size;
    const LaidOutText laidOut =
        layOutLabel(text, *font.metrics, scale, earlyKerning(text, *font.metrics, context), props.box);
    warnOfWrongCrop(laidOut, context);

    std::vector<GeometryPart> fills;
    for (const Texture* page : font.pages)
        fills.push_back(context.texturedPart(props.shadow ? CommandKind::Batch : CommandKind::Quads, *page));
    for (const PlacedGlyph& glyph : laidOut.glyphs) fills[glyph.page].addQuad(glyph.box, glyph.texels);
    if (std::ranges::any_of(laidOut.glyphs, [](const PlacedGlyph& glyph) { return glyph.page > 0; })) {
        context.warn(Warning::BeyondEngine,
                     font.name() + " has several pages: each is drawn and counted here, but the engine uses only one");
    }
    std::erase_if(fills, [](const GeometryPart& part) { return part.vertices.empty(); });
    if (fills.empty() && !text.empty() && context.engine.countsEmptyQuadCommands) {
        // Label::draw issues its command even if the text has no glyph to show.
        fills.push_back(
            context.texturedPart(props.shadow ? CommandKind::Batch : CommandKind::Quads, *font.pages.at(0)));
    }

    Geometry geometry{.parts = props.shadow ? fills : std::vector<GeometryPart>{},
                      .contentSize = laidOut.contentSize,
                      .cullable = true};
    for (GeometryPart& shadow : geometry.parts) {
        shadow.parentShift = props.shadow->offset;
        // Label::onDrawShadow puts the shadow's colour in place of the label's own, so a cascade still tints it.
        shadow.ignoresOwnColor = true;
        for (Vertex& vertex : shadow.vertices) vertex.color = props.shadow->color;
    }
    geometry.parts.insert(geometry.parts.end(), fills.begin(), fills.end());
    return geometry;
}

/// Rasterises a TTF label's glyphs into its font's sheet. With an outline each glyph has a cell for each pass.
class TrueTypeGlyphs {
public:
    enum class Pass : std::uint8_t { Shadow, Outline, Fill };

    TrueTypeGlyphs(const LabelProps& props, TextTextures& textures)
        : face_(*props.face),
          size_(props.fontSize.value_or(12)),
          stroke_(props.outline ? std::floor(props.outline->size) : 0),
          sheet_(textures.sheet(
              fmt::format("{} {} {}", face_.file(), size_, stroke_),
              fmt::format("{} {}px", Path(face_.file()).filename().string(), size_),
              static_cast<int>(std::clamp(std::bit_ceil(static_cast<unsigned>(size_ + stroke_) * 16), 256U, 8192U)))) {}

    bool hasOutline() const { return stroke_ > 0; }
    const Texture& texture() const { return sheet_.texture(); }

    GlyphSheet::Cell cell(char32_t code, Pass pass) {
        if (!hasOutline()) pass = Pass::Fill;
        const unsigned index = face_.glyphIndex(code);
        return sheet_.cell(fmt::format("{} {}", index, static_cast<int>(pass)), [&] { return paint(index, pass); });
    }

    /// Gives the glyphs as a bitmap font, for the layout. Their rectangles are relative to their cells.
    BitmapFont metricsFor(std::u32string_view text, const GeometryContext& context) {
        const auto [ascender, descender] = face_.ascenderAndDescender(size_);
        BitmapFont font;
        // A Label takes its line height before FontAtlas::reinit adds the outline to it, but
        // FontFreeType::getGlyphBitmap moves each glyph down by the outline's size all the same.
        font.lineHeight = static_cast<float>(ascender - descender);
        for (const char32_t code : text) {
            if (code == '\n' || font.glyphs.contains(code)) continue;
            const unsigned index = face_.glyphIndex(code);
            if (index == 0)
                context.warn(Warning::MissingGlyph, missingGlyphMessage(code, Path(face_.file()).filename().string()));
            const GlyphSheet::Cell fill = cell(code, Pass::Fill);
            font.glyphs[code] = {{0, 0, fill.texels.width, fill.texels.height},
                                 fill.offset + Vec2(0, static_cast<float>(ascender) + stroke_),
                                 static_cast<float>(face_.hintedAdvance(index, size_))};
        }
        return font;
    }

    std::vector<float> kerning(std::u32string_view text) const {
        std::vector<float> amounts(text.size());
        for (std::size_t i = 0; i + 1 < text.size(); ++i) {
            amounts[i] = static_cast<float>(
                face_.hintedKerning(face_.glyphIndex(text[i]), face_.glyphIndex(text[i + 1]), size_));
        }
        return amounts;
    }

private:
    std::pair<Image, Vec2> paint(unsigned index, Pass pass) const {
        const Coverage fill = face_.rasterize(index, {.size = size_});
        if (fill.box.empty()) return {};
        const Coverage stroked = hasOutline() ? face_.rasterize(index, {.size = size_, .stroke = stroke_}) : Coverage{};
        Coverage mixed{fill.box.unite(stroked.box), {}};
        for (int y = mixed.box.y0; y < mixed.box.y1; ++y) {
            for (int x = mixed.box.x0; x < mixed.box.x1; ++x) {
                const std::uint8_t outside = pass == Pass::Outline ? 255 - fill.at(x, y) : 255;
                mixed.alpha.push_back(pass == Pass::Fill ? fill.at(x, y) : modulate(stroked.at(x, y), outside));
            }
        }
        return {glyphCell(mixed), Vec2(mixed.box.x0 - 1, mixed.box.y0 - 1)};
    }

    const FontFace& face_;
    float size_;
    float stroke_;
    GlyphSheet& sheet_;
};

Geometry makeTrueTypeLabel(const LabelProps& props, std::u32string_view text, const GeometryContext& context) {
    TrueTypeGlyphs glyphs(props, context.textTextures);
    const LaidOutText laidOut = layOutLabel(text, glyphs.metricsFor(text, context), 1, glyphs.kerning(text), props.box);
    warnOfWrongCrop(laidOut, context);

    Geometry geometry{.contentSize = laidOut.contentSize, .cullable = true};
    const auto addPass = [&](TrueTypeGlyphs::Pass pass, Color color, Vec2 shift) {
        GeometryPart& part =
            geometry.parts.emplace_back(context.part(props.asBitmapFont ? CommandKind::Quads : CommandKind::Batch,
                                                     &glyphs.texture(), context.materials.sprite, straightAlpha));
        part.parentShift = shift;
        for (const PlacedGlyph& glyph : laidOut.glyphs) {
            const Rect cell = glyphs.cell(glyph.code, pass).texels;
            part.addQuad(glyph.box, {cell.x, cell.y + glyph.texels.y, glyph.texels.width, glyph.texels.height}, color);
        }
    };
    // Text with no glyph to show draws nothing, but Label::draw has issued a command, which ends the batch.
    if (text.empty() || (laidOut.glyphs.empty() && !context.engine.countsEmptyQuadCommands)) return geometry;
    if (props.shadow && !props.asBitmapFont)
        addPass(TrueTypeGlyphs::Pass::Shadow, props.shadow->color, props.shadow->offset);
    if (glyphs.hasOutline() && !props.asBitmapFont) addPass(TrueTypeGlyphs::Pass::Outline, props.outline->color, {});
    addPass(TrueTypeGlyphs::Pass::Fill, props.textColor, {});
    return geometry;
}

Geometry makeLabelGeometry(const LabelProps& props, const GeometryContext& context) {
    const std::u32string characters = labelCharacters(props.text);
    return props.bitmapFont ? makeBitmapLabel(props, characters, context)
                            : makeTrueTypeLabel(props, characters, context);
}

}  // namespace

RendererFactory LabelProps::prepare(BuildContext& context) const {
    return context.drawing(makeLabelGeometry(*this, context.geometry));
}

Vec2 LabelProps::measure(const EngineProfile& engine) const {
    return makeLabelGeometry(*this, ScratchGeometry(engine).context).contentSize;
}

}  // namespace quadshot
