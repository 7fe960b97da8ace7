#include "core/scene/nodes/label/label_font.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace quadshot {
namespace {

/// A type of its own, so that the store keeps it apart from what the file says.
struct Cocos2dxFont : BitmapFont {};

/// BMFontConfiguration scans all but a glyph's rectangle as integers.
void dropFractions(BitmapFont& font) {
    font.size = std::max(std::trunc(font.size), 1.F);
    font.lineHeight = std::trunc(font.lineHeight);
    for (auto& [code, glyph] : font.glyphs) {
        glyph.offset = glm::trunc(glyph.offset);
        glyph.advance = std::trunc(glyph.advance);
    }
    for (auto& [pair, amount] : font.kernings) amount = std::trunc(amount);
}

/// Label::getFontLetterDef lays out a no-break space as a space. Its quad is still its own, if the font has one.
void spaceForNoBreakSpace(BitmapFont& font) {
    constexpr char32_t noBreakSpace = 0xA0;
    const Glyph* space = font.find(' ');
    if (space == nullptr) {
        font.glyphs.erase(noBreakSpace);
        return;
    }
    Glyph& glyph = font.glyphs[noBreakSpace];
    glyph.offset = space->offset;
    glyph.advance = space->advance;
}

}  // namespace

PagedFont cocos2dxBitmapFont(const Path& file, SceneAssets& assets) {
    PagedFont font = assets.bitmapFont(file);
    font.metrics = assets.store().cached<Cocos2dxFont>(file, assets.diagnostics(), [&](Diagnostics& /*own*/) {
        Cocos2dxFont metrics{*font.metrics};
        dropFractions(metrics);
        spaceForNoBreakSpace(metrics);
        return metrics;
    });
    return font;
}

}  // namespace quadshot
