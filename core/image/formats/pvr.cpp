#include "core/image/formats/gpu_texture.h"

namespace quadshot::formats {
namespace {

constexpr std::size_t pvrHeaderBytes = 52;

TextureEncoding pvr2Encoding(std::uint32_t number) {
    switch (number) {
        case 0x10: return PixelFormat::Rgba4444;
        case 0x11: return PixelFormat::Rgb5A1;
        case 0x12: return PixelFormat::Rgba8888;
        case 0x13: return PixelFormat::Rgb565;
        case 0x15: return PixelFormat::Rgb888;
        case 0x16: return PixelFormat::I8;
        case 0x17: return PixelFormat::Ai88;
        case 0x18: return codecs::pvrtc2Bit;
        case 0x19: return codecs::pvrtc4Bit;
        case 0x1A: return PixelFormat::Bgra8888;
        case 0x1B: return PixelFormat::A8;
        case 0x36: return codecs::etc1;
        default: refuseEncoding("PVR", number);
    }
}

/// Cocos2d-x ignores the flag for flipped rows, and takes the alpha as straight (Image::initWithPVRv2Data).
GpuTexture describePvr2(std::string_view start) {
    const Numbers numbers{start};
    if (numbers.at(48) > 1) refuseLayers();
    return {.size = numbers.sizeAt(8, 4),
            .encoding = pvr2Encoding(numbers.at(16, 1)),
            .dataOffset = pvrHeaderBytes,
            .mipmapCount = numbers.at(12) + 1};
}

/// A compression has a small number. Other formats have four letters for their channels, and then the bits of each.
TextureEncoding pvr3Encoding(std::uint64_t number) {
    constexpr std::uint64_t firstAstc = 27;
    if (number >= firstAstc && number < firstAstc + codecs::astcBlocks.size())
        return codecs::astc(codecs::astcBlocks.at(static_cast<std::size_t>(number - firstAstc)));
    switch (number) {
        case 0:
        case 1: return codecs::pvrtc2Bit;
        case 2:
        case 3: return codecs::pvrtc4Bit;
        case 6: return codecs::etc1;
        case 7: return codecs::dxt1;
        case 9:
        case 11: return codecs::dxtWithAlpha;
        case 22:
        case 24: return codecs::etc2;
        case 23: return codecs::etc2WithAlpha;
        case 0x08080808'61626772: return PixelFormat::Rgba8888;
        case 0x08080808'61726762: return PixelFormat::Bgra8888;
        case 0x00080808'00626772: return PixelFormat::Rgb888;
        case 0x04040404'61626772: return PixelFormat::Rgba4444;
        case 0x01050505'61626772: return PixelFormat::Rgb5A1;
        case 0x00050605'00626772: return PixelFormat::Rgb565;
        case 0x00000808'0000616C: return PixelFormat::Ai88;
        case 0x00000008'0000006C: return PixelFormat::I8;
        case 0x00000008'00000061: return PixelFormat::A8;
        default: refuseEncoding("PVR", number);
    }
}

GpuTexture describePvr3(std::string_view start) {
    constexpr std::uint32_t premultipliedFlag = 2;
    const Numbers numbers{start};
    if (numbers.at(32) > 1 || numbers.at(36) > 1 || numbers.at(40) > 1) refuseLayers();
    const std::uint64_t metadataBytes = numbers.at(48);
    return {.size = numbers.sizeAt(28, 24),
            .encoding = pvr3Encoding(std::uint64_t{numbers.at(12)} << 32U | numbers.at(8)),
            .dataOffset = pvrHeaderBytes + metadataBytes,
            .mipmapCount = numbers.at(44),
            .alpha = (numbers.at(4) & premultipliedFlag) != 0 ? Alpha::Premultiplied : Alpha::Straight};
}

}  // namespace

const Format pvr2 = containerFormat<describePvr2>(
    [](std::string_view start) { return start.size() >= 48 && start.substr(44).starts_with("PVR!"); });
const Format pvr3 = containerFormat<describePvr3>([](std::string_view start) { return start.starts_with("PVR\3"); });

}  // namespace quadshot::formats
