#include "core/image/image.h"

#include <algorithm>
#include <functional>

namespace quadshot {

void Image::paste(const Image& source, int x, int y, int bleed) {
    const Size from = source.size();
    if (from.area() == 0) return;
    const PixelBox box =
        PixelBox{x - bleed, y - bleed, x + from.width + bleed, y + from.height + bleed}.intersect(PixelBox::of(size_));
    for (int row = box.y0; row < box.y1; ++row) {
        for (int column = box.x0; column < box.x1; ++column) {
            at(column, row) =
                source.at(std::clamp(column - x, 0, from.width - 1), std::clamp(row - y, 0, from.height - 1));
        }
    }
}

Image Image::cropped(PixelBox box) const {
    Image part({box.width(), box.height()});
    part.paste(*this, -box.x0, -box.y0);
    return part;
}

bool Image::isFlat() const {
    return std::ranges::adjacent_find(pixels_, std::not_equal_to()) == pixels_.end();
}

void Image::flipRows() {
    for (int top = 0, bottom = size_.height - 1; top < bottom; ++top, --bottom) {
        std::swap_ranges(&at(0, top), &at(0, top) + size_.width, &at(0, bottom));
    }
}

void Image::premultiply() {
    for (Color& pixel : pixels_) {
        const auto scale = [&](std::uint8_t channel) {
            return static_cast<std::uint8_t>(channel * (pixel.a + 1) / 256);
        };
        pixel = {scale(pixel.r), scale(pixel.g), scale(pixel.b), pixel.a};
    }
}

void Image::unpremultiply() {
    for (Color& pixel : pixels_) {
        const auto scale = [&](std::uint8_t channel) {
            return static_cast<std::uint8_t>(std::min((channel * 255 + pixel.a / 2) / pixel.a, 255));
        };
        pixel = pixel.a == 0 ? transparent : Color{scale(pixel.r), scale(pixel.g), scale(pixel.b), pixel.a};
    }
}

void Image::bleedColor() {
    // Alpha never changes, so a pixel that has been given a colour passes it no further.
    const auto bleedInto = [&](int x, int y) {
        for (int row = std::max(y - 1, 0); row <= std::min(y + 1, size_.height - 1); ++row) {
            for (int column = std::max(x - 1, 0); column <= std::min(x + 1, size_.width - 1); ++column) {
                const Color& neighbour = at(column, row);
                if (neighbour.a == 0) continue;
                at(x, y) = {neighbour.r, neighbour.g, neighbour.b, 0};
                return;
            }
        }
    };
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
            if (at(x, y).a == 0) bleedInto(x, y);
        }
    }
}

void Image::makeOpaque() {
    for (Color& pixel : pixels_) pixel.a = 255;
}

}  // namespace quadshot
