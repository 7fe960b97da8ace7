#include "core/text/char_sheet.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace quadshot {

CharSheet::CharSheet(int side)
    : texture_{"(char cache)", {side, side}, nullptr, Texture::Origin::GlyphSheet}, packer_({side, side}, 0) {
    renewBitmap();
}

void CharSheet::renewBitmap() {
    const auto paintTop = [letters = letters_, size = texture_.size] {
        int rows = 0;
        for (const auto& [letter, box] : *letters) rows = std::max(rows, box.y1);
        Image top({size.width, std::min(rows + 1, size.height)});
        for (const auto& [letter, box] : *letters) top.paste(letter.paint({box.width(), box.height()}), box.x0, box.y0);
        return top;
    };
    const auto recipe = [letters = letters_, side = texture_.size.width] {
        Bitmap::Recipe sheet{fmt::format("letters on {}", side)};
        for (const auto& [letter, box] : *letters)
            sheet.steps +=
                fmt::format(", at {} {}{}", box.x0, box.y0, letter.stepsToPaint({box.width(), box.height()}));
        return sheet;
    };
    texture_.bitmap = std::make_shared<Bitmap>(paintTop, texture_.size.height, recipe);
}

std::optional<Rect> CharSheet::cell(char32_t code, const std::string& styleKey, const CanvasText& style, float margin) {
    const auto [entry, isNew] = cells_[styleKey].try_emplace(code);
    if (!isNew) return entry->second;

    // The engine leaves a texel free on each side, and centres the letter in the whole texels of its canvas.
    constexpr float bleed = 1;
    FontStack::Line letter = style.font.shape({&code, 1}, style.fontSize);
    const Vec2 size = Vec2(std::round(letter.width * 100) / 100, (1 + descenderRoom) * style.fontSize) + 2 * margin;
    const Size canvas = canvasPixels(size + 2 * bleed);
    const std::optional<PixelBox> box = packer_.place(canvas);
    if (!box) return std::nullopt;

    const Vec2 start = (canvas.vector() + Vec2(-letter.width, (1 - descenderRoom) * style.fontSize)) / 2.F;
    letters_->emplace_back(style, *box).first.lines.emplace_back(std::move(letter), start);
    renewBitmap();
    entry->second = Rect{static_cast<float>(box->x0) + bleed, static_cast<float>(box->y0) + bleed, size.x, size.y};
    return entry->second;
}

}  // namespace quadshot
