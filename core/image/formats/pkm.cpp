#include "core/image/formats/gpu_texture.h"

namespace quadshot::formats {
namespace {

BlockCodec pkmCodec(std::uint32_t number) {
    switch (number) {
        case 0: return codecs::etc1;
        case 1:
        case 4:
        case 9:
        case 11: return codecs::etc2;
        case 2:
        case 3:
        case 10: return codecs::etc2WithAlpha;
        default: refuseEncoding("PKM", number);
    }
}

GpuTexture describePkm(std::string_view start) {
    constexpr std::size_t headerBytes = 16;
    const Numbers numbers{start, std::endian::big};
    return {.size = numbers.sizeAt(12, 14, 2), .encoding = pkmCodec(numbers.at(6, 2)), .dataOffset = headerBytes};
}

}  // namespace

const Format pkm = containerFormat<describePkm>([](std::string_view start) { return start.starts_with("PKM "); });

}  // namespace quadshot::formats
