#include "core/image/image.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <new>
#include <string_view>
#include <utility>

namespace quadshot {

bool haveSameColors(std::span<const Color> some, std::span<const Color> others) {
    // Comparing colour by colour takes ten times as long.
    return some.size() == others.size() &&
           (some.empty() || std::memcmp(some.data(), others.data(), some.size_bytes()) == 0);
}

void fillColors(std::span<Color> pixels, Color color) {
    // The pixels are written as words, so that the loop is vectorised.
    const auto bits = std::bit_cast<std::uint32_t>(color);
    for (Color& pixel : pixels) std::memcpy(static_cast<void*>(&pixel), &bits, sizeof bits);
}

Image Image::unfilled(Size size) {
    if (size.area() > SIZE_MAX / sizeof(Color)) throw std::bad_alloc();
    return {size, Memory(::operator new(size.area() * sizeof(Color)), [](void* block) { ::operator delete(block); })};
}

Image::Image(const Image& other) : Image(unfilled(other.size_)) {
    std::ranges::copy(other.pixels(), pixels().begin());
}

void Image::paste(const Image& source, int x, int y, int bleed) {
    const Size from = source.size();
    if (from.area() == 0) return;
    const PixelBox box =
        PixelBox{x - bleed, y - bleed, x + from.width + bleed, y + from.height + bleed}.intersect(PixelBox::of(size_));
    if (box.empty()) return;
    const int start = std::clamp(x, box.x0, box.x1);
    const int end = std::clamp(x + from.width, box.x0, box.x1);
    for (int line = box.y0; line < box.y1; ++line) {
        const std::span<const Color> in = source.row(std::clamp(line - y, 0, from.height - 1));
        Color* out = row(line).data();
        std::fill(out + box.x0, out + start, in.front());
        if (start < end) std::copy(in.begin() + (start - x), in.begin() + (end - x), out + start);
        std::fill(out + end, out + box.x1, in.back());
    }
}

Image Image::cropped(PixelBox box) const {
    const Size size{box.width(), box.height()};
    Image part = PixelBox::of(size_).contains(box) ? unfilled(size) : Image(size);
    part.paste(*this, -box.x0, -box.y0);
    return part;
}

bool Image::isFlat() const {
    return pixels().empty() || haveSameColors(pixels().first(pixels().size() - 1), pixels().subspan(1));
}

void Image::flipRows() {
    for (int top = 0, bottom = size_.height - 1; top < bottom; ++top, --bottom) {
        std::ranges::swap_ranges(row(top), row(bottom));
    }
}

void Image::premultiply() {
    for (Color& pixel : pixels()) {
        // Each channel becomes channel * (alpha + 1) / 256. As whole words, the loop is vectorised.
        static_assert(std::endian::native == std::endian::little);
        std::uint32_t bits = 0;
        std::memcpy(&bits, &pixel, sizeof bits);
        const std::uint32_t factor = (bits >> 24U) + 1;
        const std::uint32_t redAndBlue = ((bits & 0xFF00FFU) * factor >> 8U) & 0xFF00FFU;
        const std::uint32_t green = ((bits & 0xFF00U) * factor >> 8U) & 0xFF00U;
        bits = (bits & 0xFF000000U) | redAndBlue | green;
        std::memcpy(static_cast<void*>(&pixel), &bits, sizeof bits);
    }
}

void Image::unpremultiply() {
    for (Color& pixel : pixels()) {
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
    // Most clear pixels have no such neighbour. Loops over rows of bytes, which are vectorised, find the others.
    const auto width = static_cast<std::size_t>(size_.width);
    std::vector<std::uint8_t> rows(4 * (width + 2));
    std::uint8_t* above = rows.data();
    std::uint8_t* here = above + width + 2;
    std::uint8_t* below = here + width + 2;
    std::uint8_t* const bleeds = below + width + 2;
    for (int y = -1; y < size_.height; ++y) {
        above = std::exchange(here, std::exchange(below, above));
        const Color* next = row(std::min(y + 1, size_.height - 1)).data();
        for (std::size_t x = 0; x < width; ++x) below[x + 1] = next[x].a;
        if (y < 0) continue;
        const auto column = [=](std::size_t x) { return static_cast<std::uint8_t>(above[x] | here[x] | below[x]); };
        for (std::size_t x = 0; x < width; ++x) {
            const auto around = static_cast<std::uint8_t>(column(x) | column(x + 1) | column(x + 2));
            bleeds[x] = here[x + 1] == 0 && around != 0 ? 1 : 0;
        }
        const std::string_view marks(reinterpret_cast<const char*>(bleeds), width);
        for (std::size_t x = marks.find('\1'); x != std::string_view::npos; x = marks.find('\1', x + 1))
            bleedInto(static_cast<int>(x), y);
    }
}

void Image::makeOpaque() {
    for (Color& pixel : pixels()) pixel.a = 255;
}

const Image& Bitmap::top() const {
    if (!top_) top_ = make_();
    return *top_;
}

const Image& Bitmap::image() const {
    if (top().size().height == height()) return top();
    if (!whole_) whole_ = top().cropped({0, 0, top().size().width, height()});
    return *whole_;
}

}  // namespace quadshot
