#include "core/image/stand_in.h"

#include <cstdint>

#include <zlib.h>

namespace quadshot {

Image standInForTexture(const Source& source, Size size) {
    constexpr int squareSide = 8;
    constexpr Color magenta{255, 0, 255};
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(source.bytes.data()), source.bytes.size());
    const auto channel = [&](unsigned shift) { return static_cast<std::uint8_t>(checksum >> shift); };
    Image image(size, {channel(0), channel(8), channel(16)});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if ((x / squareSide + y / squareSide) % 2 != 0) image.at(x, y) = magenta;
        }
    }
    return image;
}

}  // namespace quadshot
