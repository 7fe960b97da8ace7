#include "core/image/reduce.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace quadshot {
namespace {

/// `other(y)` gives the colours that row y is compared with.
template <typename OtherRow>
PixelBox boxOfUnlikePixels(const Image& image, OtherRow other) {
    PixelBox box;
    for (int y = 0; y < image.size().height; ++y) {
        const std::span<const Color> some = image.row(y);
        const std::span<const Color> others = other(y);
        if (haveSameColors(some, others)) continue;
        // Most rows stay within the columns that are known, which memcmp() finds out quickly.
        const auto before = static_cast<std::size_t>(box.x0);
        const auto after = static_cast<std::size_t>(box.x1);
        PixelBox row{box.x0, y, box.x1, y + 1};
        if (box.empty() || !haveSameColors(some.first(before), others.first(before)))
            row.x0 = static_cast<int>(std::ranges::mismatch(some, others).in1 - some.begin());
        if (!haveSameColors(some.subspan(after), others.subspan(after)))
            row.x1 = static_cast<int>(some.rend() - std::mismatch(some.rbegin(), some.rend(), others.rbegin()).first);
        box = box.unite(row);
    }
    return box;
}

/// A camera or a dimming layer may cover the colour that the frame was cleared to.
std::optional<Color> backdropOf(const Image& frame, Color clearColor) {
    const std::span<const Color> top = frame.row(0);
    const std::span<const Color> bottom = frame.row(frame.size().height - 1);
    const std::array corners{top.front(), top.back(), bottom.front(), bottom.back()};
    if (std::ranges::count(corners, corners[0]) == std::ssize(corners)) return corners[0];
    return std::ranges::count(corners, clearColor) > 0 ? std::optional(clearColor) : std::nullopt;
}

/// Gives the span with a margin at each end, moved to lie within the frame's side.
std::pair<int, int> withMargin(int start, int end, int frameSide) {
    constexpr int margin = 16;
    constexpr int shortestSide = 128;
    const int side = std::min(std::max(end - start + 2 * margin, shortestSide), frameSide);
    const int first = std::clamp((start + end - side) / 2, 0, frameSide - side);
    return {first, first + side};
}

/// With `weighsByAlpha`, the result is premultiplied.
Image meanOfSquares(const Image& image, int factor, bool weighsByAlpha) {
    const int across = std::min(factor, image.size().width);
    const int down = std::min(factor, image.size().height);
    Image small({image.size().width / across, image.size().height / down});
    const float share = 1.0F / static_cast<float>(across * down);
    Image weighted({image.size().width, 1});
    std::vector<std::int32_t> columns(image.row(0).size_bytes());
    for (int y = 0; y < small.size().height; ++y) {
        std::ranges::fill(columns, 0);
        for (int line = y * down; line < (y + 1) * down; ++line) {
            if (weighsByAlpha) {
                std::ranges::copy(image.row(line), weighted.pixels().begin());
                weighted.premultiply();
            }
            const auto* in =
                reinterpret_cast<const std::uint8_t*>(weighsByAlpha ? weighted.row(0).data() : image.row(line).data());
            for (std::int32_t& sum : columns) sum += *in++;
        }
        using Sums = std::int32_t __attribute__((vector_size(16)));
        using Means = float __attribute__((vector_size(16)));
        const std::int32_t* in = columns.data();
        for (Color& pixel : small.row(y)) {
            Sums sums{};
            for (int column = 0; column < across; ++column, in += sizeof(Color)) {
                Sums channels;
                std::memcpy(&channels, in, sizeof channels);
                sums += channels;
            }
            const Sums mean = __builtin_convertvector(__builtin_convertvector(sums, Means) * share + 0.5F, Sums);
            pixel = {static_cast<std::uint8_t>(mean[0]), static_cast<std::uint8_t>(mean[1]),
                     static_cast<std::uint8_t>(mean[2]), static_cast<std::uint8_t>(mean[3])};
        }
    }
    return small;
}

}  // namespace

bool isOpaque(const Image& image) {
    for (int y = 0; y < image.size().height; ++y) {
        // The pixels are joined as words, so that the loop is vectorised.
        std::uint32_t commonBits = ~0U;
        for (const Color& pixel : image.row(y)) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, &pixel, sizeof bits);
            commonBits &= bits;
        }
        if (std::bit_cast<Color>(commonBits).a != 255) return false;
    }
    return true;
}

Image shrunk(const Image& image, int factor) {
    if (isOpaque(image)) return meanOfSquares(image, factor, false);
    // The colour of a clear pixel must not show in the mean.
    Image small = meanOfSquares(image, factor, true);
    small.unpremultiply();
    return small;
}

PixelBox boxOfChanges(const Image& whole, const Image& part, PixelBox place) {
    const PixelBox box = boxOfUnlikePixels(part, [&](int y) {
        return whole.row(place.y0 + y).subspan(static_cast<std::size_t>(place.x0), part.row(y).size());
    });
    return {box.x0 + place.x0, box.y0 + place.y0, box.x1 + place.x0, box.y1 + place.y0};
}

PixelBox boxOfSubject(const Image& frame, Color clearColor) {
    const PixelBox whole = PixelBox::of(frame.size());
    const std::optional<Color> backdrop = whole.empty() ? std::nullopt : backdropOf(frame, clearColor);
    if (!backdrop) return whole;
    const std::vector<Color> plain(frame.row(0).size(), *backdrop);
    const PixelBox drawn = boxOfUnlikePixels(frame, [&](int /*y*/) { return std::span(plain); });
    if (drawn.empty()) return whole;
    const auto [x0, x1] = withMargin(drawn.x0, drawn.x1, whole.x1);
    const auto [y0, y1] = withMargin(drawn.y0, drawn.y1, whole.y1);
    const bool cutsOffMuch = Size{x1 - x0, y1 - y0}.area() <= frame.size().area() / 4 * 3;
    return cutsOffMuch ? PixelBox{x0, y0, x1, y1} : whole;
}

}  // namespace quadshot
