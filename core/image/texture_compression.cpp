#include "core/image/texture_compression.h"

#include <algorithm>
#include <array>
#include <bit>

namespace quadshot {
namespace {

constexpr auto textureCompressions = std::to_array<TextureCompression>({
    {"astc_4x4", {4, 4}, 16},
    {"astc_5x5", {5, 5}, 16},
    {"astc_6x6", {6, 6}, 16},
    {"astc_8x8", {8, 8}, 16},
    {"astc_10x5", {10, 5}, 16},
    {"astc_10x10", {10, 10}, 16},
    {"astc_12x12", {12, 12}, 16},
    {"etc2_rgba", {4, 4}, 16},
    {"etc2_rgb"},
    {"etc1_rgb_a"},
    {"etc1_rgb"},
    {"pvrtc_4bits_rgba"},
    {"pvrtc_4bits_rgb_a"},
    {"pvrtc_4bits_rgb"},
    {"pvrtc_2bits_rgba", {8, 4}},
    {"pvrtc_2bits_rgb_a", {8, 4}},
    {"pvrtc_2bits_rgb", {8, 4}},
});

int paddedToPowerOfTwo(int side) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
}

}  // namespace

std::size_t TextureCompression::bytesFor(Size image) const {
    if (name.ends_with("_rgb_a"))
        image.height = std::max(2 * paddedToPowerOfTwo(image.height), paddedToPowerOfTwo(image.width));
    if (isPvrtc()) {
        const int side = paddedToPowerOfTwo(std::max({image.width, image.height, 2 * block.width}));
        image = {side, side};
    }
    const Size blocks{(image.width + block.width - 1) / block.width, (image.height + block.height - 1) / block.height};
    return blocks.area() * blockBytes;
}

std::span<const TextureCompression> TextureCompression::all() {
    return textureCompressions;
}

const TextureCompression* TextureCompression::named(std::string_view name) {
    const auto found = std::ranges::find(textureCompressions, name, &TextureCompression::name);
    return found != textureCompressions.end() ? &*found : nullptr;
}

}  // namespace quadshot
