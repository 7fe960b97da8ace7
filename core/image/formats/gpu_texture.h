#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>

#include "core/image/formats/format.h"
#include "core/image/pixel_format.h"

namespace quadshot::formats {

/// A GPU compression, which packs each block of pixels into the same number of bytes.
struct BlockCodec {
    std::string_view name;
    Size block{4, 4};
    std::size_t blockBytes = 8;
    /// The fewest blocks along a side.
    int minBlocks = 1;
    /// `data` holds all the blocks. Null where no library reads them.
    Image (*decode)(std::string_view data, Size size, Size block) = nullptr;
};

Image decodeEtc1(std::string_view data, Size size, Size block);
Image decodeAstc(std::string_view data, Size size, Size block);

namespace codecs {

constexpr BlockCodec pvrtc2Bit{.name = "PVRTC", .block = {8, 4}, .minBlocks = 2};
constexpr BlockCodec pvrtc4Bit{.name = "PVRTC", .minBlocks = 2};
constexpr BlockCodec etc1{.name = "ETC1", .decode = decodeEtc1};
constexpr BlockCodec etc2{.name = "ETC2"};
constexpr BlockCodec etc2WithAlpha{.name = "ETC2", .blockBytes = 16};
constexpr BlockCodec dxt1{.name = "S3TC"};
constexpr BlockCodec dxtWithAlpha{.name = "S3TC", .blockBytes = 16};

/// In the order in which PVR and KTX number them.
constexpr auto astcBlocks = std::to_array<Size>({{4, 4},
                                                 {5, 4},
                                                 {5, 5},
                                                 {6, 5},
                                                 {6, 6},
                                                 {8, 5},
                                                 {8, 6},
                                                 {8, 8},
                                                 {10, 5},
                                                 {10, 6},
                                                 {10, 8},
                                                 {10, 10},
                                                 {12, 10},
                                                 {12, 12}});

constexpr BlockCodec astc(Size block) {
    return {.name = "ASTC", .block = block, .blockBytes = 16, .decode = decodeAstc};
}

}  // namespace codecs

using TextureEncoding = std::variant<PixelFormat, BlockCodec>;

/// What the header of a texture container says.
struct GpuTexture {
    Size size;
    TextureEncoding encoding;
    /// Where the largest mipmap starts in the file. It is the one that is drawn.
    /// Wider than a header's own numbers, as a size_t is not in WebAssembly.
    std::uint64_t dataOffset = 0;
    std::uint32_t mipmapCount = 1;
    Alpha alpha = Alpha::Straight;

    ImageHeader header() const;
    Image decode(std::string_view file) const;
};

/// The reader of a container whose header `Describe` reads from the start of the file.
template <GpuTexture (*Describe)(std::string_view start)>
constexpr Format containerFormat(bool (*recognizes)(std::string_view start)) {
    return {
        .recognizes = recognizes,
        .readHeader = [](std::istream& stream) { return Describe(readBytes(stream, startBytes)).header(); },
        .decode = [](std::string_view bytes, const ImageHeader& /*header*/) { return Describe(bytes).decode(bytes); },
        .hasHeaderInStart = true};
}

/// `number` is what the container calls the format.
[[noreturn]] void refuseEncoding(std::string_view container, std::uint64_t number);
/// For a cube map, an array of textures or a volume.
[[noreturn]] void refuseLayers();

}  // namespace quadshot::formats
