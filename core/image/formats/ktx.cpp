#include "core/base/diagnostics.h"
#include "core/image/formats/gpu_texture.h"

namespace quadshot::formats {
namespace {

/// The numbers are OpenGL's internal formats.
TextureEncoding ktxEncoding(std::uint32_t number) {
    constexpr std::uint32_t firstAstc = 0x93B0;
    constexpr std::uint32_t firstSrgbAstc = 0x93D0;
    for (const std::uint32_t first : {firstAstc, firstSrgbAstc}) {
        if (number >= first && number < first + codecs::astcBlocks.size())
            return codecs::astc(codecs::astcBlocks.at(number - first));
    }
    switch (number) {
        case 0x83F0:
        case 0x83F1: return codecs::dxt1;
        case 0x83F2:
        case 0x83F3: return codecs::dxtWithAlpha;
        case 0x8C00:
        case 0x8C02: return codecs::pvrtc4Bit;
        case 0x8C01:
        case 0x8C03: return codecs::pvrtc2Bit;
        case 0x8C92: return BlockCodec{.name = "ATITC"};
        case 0x87EE:
        case 0x8C93: return BlockCodec{.name = "ATITC", .blockBytes = 16};
        case 0x8D64: return codecs::etc1;
        case 0x9274:
        case 0x9275:
        case 0x9276:
        case 0x9277: return codecs::etc2;
        case 0x9278:
        case 0x9279: return codecs::etc2WithAlpha;
        default: refuseEncoding("KTX", number);
    }
}

GpuTexture describeKtx(std::string_view start) {
    constexpr std::size_t headerBytes = 64;
    constexpr std::size_t mipmapLengthBytes = 4;
    constexpr std::uint32_t glUnsignedByte = 0x1401;
    constexpr std::uint32_t glRgba = 0x1908;
    const Numbers numbers{start, Numbers{start}.at(12) == 0x04030201 ? std::endian::little : std::endian::big};
    if (!start.substr(5).starts_with("11")) throw InputError("only version 1 of KTX is read");
    if (numbers.at(44) > 1 || numbers.at(48) > 1 || numbers.at(52) > 1) refuseLayers();
    const bool isRgbaBytes = numbers.at(16) == glUnsignedByte && numbers.at(24) == glRgba;
    const std::uint64_t metadataBytes = numbers.at(60);
    return {.size = numbers.sizeAt(36, 40),
            .encoding = isRgbaBytes ? PixelFormat::Rgba8888 : ktxEncoding(numbers.at(28)),
            .dataOffset = headerBytes + metadataBytes + mipmapLengthBytes,
            .mipmapCount = numbers.at(56)};
}

}  // namespace

const Format ktx = containerFormat<describeKtx>([](std::string_view start) { return start.starts_with("\xABKTX "); });

}  // namespace quadshot::formats
