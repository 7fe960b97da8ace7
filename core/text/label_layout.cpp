#include "core/text/label_layout.h"

#include <algorithm>
#include <cmath>

#include "core/text/characters.h"

namespace quadshot {
namespace {

class LineBreaker {
public:
    LineBreaker(std::u32string_view text, const BitmapFont& font, float scale, const std::vector<float>& kerning,
                float limit, WordMeasure measure)
        : text_(text), font_(font), scale_(scale), kerning_(kerning), limit_(limit), measure_(measure) {}

    std::vector<TextLine> run() {
        std::vector<TextLine> lines(1);
        for (std::size_t at = 0; at < text_.size();) {
            if (text_[at] == '\n') {
                lines.emplace_back();
                ++at;
            } else if (const std::size_t end = wordEnd(at); appendWord(lines.back(), at, end)) {
                at = end;
            } else {
                lines.back().width -= lines.back().trailingSpace;
                lines.emplace_back();
            }
        }
        if (lines.size() > 1) lines.back().width -= lines.back().trailingSpace;
        return lines;
    }

private:
    bool overflows(float pen, const Glyph& glyph) const {
        return limit_ > 0 && pen + (glyph.offset.x + glyph.rect.width) * scale_ > limit_;
    }

    /// A word has at least one character, and no more than fit on a line.
    std::size_t wordEnd(std::size_t start) const {
        std::size_t end = start;
        for (float pen = 0; end < text_.size() && !endsWord(text_[end]); ++end) {
            const Glyph* glyph = font_.find(text_[end]);
            if (glyph == nullptr || overflows(pen, *glyph)) break;
            pen += glyph->advance * scale_;
            if (measure_ == WordMeasure::WholePixels) pen = std::trunc(pen);
        }
        return std::max(end, start + 1);
    }

    /// Returns false, and leaves the line as it was, if the word belongs on the next one.
    bool appendWord(TextLine& line, std::size_t start, std::size_t end) const {
        const std::size_t glyphsBefore = line.glyphs.size();
        float pen = line.width;
        float trailingSpace = line.trailingSpace;
        for (std::size_t at = start; at < end; ++at) {
            const Glyph* glyph = font_.find(text_[at]);
            if (glyph == nullptr) continue;
            if (line.width > 0 && !isSpace(text_[at]) && overflows(pen, *glyph)) {
                line.glyphs.resize(glyphsBefore);
                return false;
            }
            const Vec2 size = glyph->rect.size() * scale_;
            line.glyphs.push_back({text_[at],
                                   glyph->page,
                                   {pen + glyph->offset.x * scale_, -glyph->offset.y * scale_ - size.y, size.x, size.y},
                                   glyph->rect});
            const float advance = glyph->advance * scale_ + kerning_[at];
            pen += advance;
            trailingSpace = isSpace(text_[at]) ? trailingSpace + advance : 0;
        }
        line.width = pen;
        line.trailingSpace = trailingSpace;
        return true;
    }

    std::u32string_view text_;
    const BitmapFont& font_;
    float scale_;
    const std::vector<float>& kerning_;
    float limit_;
    WordMeasure measure_;
};

/// Crops as Cocos2d-x's Label::updateQuads does, which takes lengths in the label for texels, and tests the bottom with
/// the height that the glyph had before its top was cut. Returns whether that differs from a true crop.
bool cropAsTheEngine(PlacedGlyph& glyph, float scale, float bottom, float top) {
    PlacedGlyph truly = glyph;
    truly.crop(bottom, top);

    const float offTop = std::max(glyph.box.y + glyph.box.height - top, 0.F);
    if (offTop == 0 && glyph.box.y >= bottom) return false;
    const float glyphTop = glyph.box.y + glyph.box.height - offTop;
    glyph.texels.y += offTop;
    glyph.texels.height = glyph.box.y - offTop < bottom ? glyphTop - bottom : glyph.texels.height - offTop;
    glyph.box.height = glyph.texels.height * scale;
    glyph.box.y = glyphTop - glyph.box.height;

    constexpr float unseen = 0.01F;
    return glyph.box.width > 0 && std::abs(std::max(glyph.box.height, 0.F) - std::max(truly.box.height, 0.F)) > unseen;
}

}  // namespace

std::vector<TextLine> breakLines(std::u32string_view text, const BitmapFont& font, float scale,
                                 const std::vector<float>& kerning, float limit, WordMeasure measure) {
    return LineBreaker(text, font, scale, kerning, limit, measure).run();
}

void PlacedGlyph::crop(float bottom, float top) {
    const float offTop = std::max(box.y + box.height - top, 0.F);
    const float offBottom = std::max(bottom - box.y, 0.F);
    if (box.height <= 0 || offTop + offBottom == 0) return;
    const float texelsPerUnit = texels.height / box.height;
    box.y += offBottom;
    box.height -= offTop + offBottom;
    texels.y += offTop * texelsPerUnit;
    texels.height = box.height * texelsPerUnit;
}

LaidOutText layOutLabel(std::u32string_view text, const BitmapFont& font, float scale,
                        const std::vector<float>& kerning, const TextBox& box) {
    if (text.empty()) return {};
    const auto lines = breakLines(text, font, scale, kerning,
                                  box.dimensions.x > 0 ? box.dimensions.x : box.maxLineWidth, WordMeasure::WholePixels);
    const float lineHeight = font.lineHeight * scale;
    const Vec2 needed(std::ranges::max(lines, {}, &TextLine::width).width,
                      static_cast<float>(lines.size()) * lineHeight);

    LaidOutText laidOut{
        {}, {box.dimensions.x > 0 ? box.dimensions.x : needed.x, box.dimensions.y > 0 ? box.dimensions.y : needed.y}};
    const Vec2 size = laidOut.contentSize;
    const float textTop = size.y - (size.y - needed.y) * alignShare(box.verticalAlign);
    // Glyphs that reach past the first line's top or the last one's bottom widen the crop by as much.
    float aboveText = 0;
    float belowText = 0;
    for (std::size_t row = 0; row < lines.size(); ++row) {
        for (PlacedGlyph glyph : lines[row].glyphs) {
            glyph.box.y -= static_cast<float>(row) * lineHeight;
            aboveText = std::max(aboveText, glyph.box.y + glyph.box.height);
            belowText = std::min(belowText, glyph.box.y + needed.y);
            glyph.box.x += (size.x - lines[row].width) * alignShare(box.align);
            glyph.box.y += textTop;
            laidOut.glyphs.push_back(glyph);
        }
    }
    if (box.dimensions.y > 0) {
        for (PlacedGlyph& glyph : laidOut.glyphs)
            laidOut.isCroppedWrongly |= cropAsTheEngine(glyph, scale, belowText, size.y + aboveText);
    }
    std::erase_if(laidOut.glyphs,
                  [](const PlacedGlyph& glyph) { return glyph.box.width <= 0 || glyph.box.height <= 0; });
    return laidOut;
}

}  // namespace quadshot
