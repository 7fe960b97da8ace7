#include "core/image/pixel_format.h"

#include <algorithm>
#include <cstring>

#include "core/base/invariant.h"

namespace quadshot {
namespace {

/// Gives the field of `bits` bits at `shift`, widened to a channel.
std::uint8_t widenedField(unsigned word, unsigned shift, unsigned bits) {
    const unsigned max = (1U << bits) - 1;
    return static_cast<std::uint8_t>((((word >> shift) & max) * 255 + max / 2) / max);
}

Color unpackPixel(const std::uint8_t* in, PixelFormat format) {
    const auto field = [&](unsigned shift, unsigned bits) { return widenedField(in[0] + in[1] * 256U, shift, bits); };
    switch (format) {
        case PixelFormat::Rgba8888: return {in[0], in[1], in[2], in[3]};
        case PixelFormat::Bgra8888: return {in[2], in[1], in[0], in[3]};
        case PixelFormat::Rgb888: return {in[0], in[1], in[2]};
        case PixelFormat::Rgba4444: return {field(12, 4), field(8, 4), field(4, 4), field(0, 4)};
        case PixelFormat::Rgb5A1: return {field(11, 5), field(6, 5), field(1, 5), field(0, 1)};
        case PixelFormat::Rgb565: return {field(11, 5), field(5, 6), field(0, 5)};
        case PixelFormat::Ai88: return {in[0], in[0], in[0], in[1]};
        case PixelFormat::I8: return {in[0], in[0], in[0]};
        case PixelFormat::A8: break;
    }
    return {0, 0, 0, in[0]};
}

}  // namespace

std::string_view pixelFormatName(PixelFormat format) {
    const auto entry = std::ranges::find(pixelFormatNames, format, [](const auto& named) { return named.second; });
    QUADSHOT_ASSERT(entry != pixelFormatNames.end());
    return entry->first;
}

std::size_t bytesPerPixel(PixelFormat format) {
    switch (format) {
        case PixelFormat::Rgba8888:
        case PixelFormat::Bgra8888: return 4;
        case PixelFormat::Rgb888: return 3;
        case PixelFormat::I8:
        case PixelFormat::A8: return 1;
        default: return 2;
    }
}

Image unpackPixels(std::string_view bytes, Size size, PixelFormat format) {
    const std::size_t step = bytesPerPixel(format);
    QUADSHOT_ASSERT(bytes.size() >= size.area() * step);
    Image image = Image::unfilled(size);
    const auto* in = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const std::span<Color> pixels = image.pixels();
    if (pixels.empty()) return image;
    if (format == PixelFormat::Rgba8888) {
        std::memcpy(static_cast<void*>(pixels.data()), in, pixels.size_bytes());
        return image;
    }
    for (Color& pixel : pixels) {
        pixel = unpackPixel(in, format);
        in += step;
    }
    return image;
}

Color reduced(Color color, PixelFormat format) {
    const auto top = [](std::uint8_t channel, unsigned bits) { return widenedField(channel, 8 - bits, bits); };
    const auto grey = static_cast<std::uint8_t>((color.r * 299 + color.g * 587 + color.b * 114 + 500) / 1000);
    switch (format) {
        case PixelFormat::Rgb888: return {color.r, color.g, color.b};
        case PixelFormat::Rgba4444: return {top(color.r, 4), top(color.g, 4), top(color.b, 4), top(color.a, 4)};
        case PixelFormat::Rgb5A1: return {top(color.r, 5), top(color.g, 5), top(color.b, 5), top(color.a, 1)};
        case PixelFormat::Rgb565: return {top(color.r, 5), top(color.g, 6), top(color.b, 5)};
        case PixelFormat::Ai88: return {grey, grey, grey, color.a};
        case PixelFormat::I8: return {grey, grey, grey};
        case PixelFormat::A8: return {0, 0, 0, color.a};
        default: return color;
    }
}

}  // namespace quadshot
