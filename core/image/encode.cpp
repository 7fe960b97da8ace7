#include "core/image/encode.h"

#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <vector>

#include <libdeflate.h>

#include "core/image/reduce.h"

namespace quadshot {
namespace {

std::string bigEndian(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

void appendChunk(std::string& png, std::string_view type, std::string_view data) {
    png += bigEndian(data.size());
    const std::size_t start = png.size();
    png.append(type).append(data);
    png += bigEndian(libdeflate_crc32(0, png.data() + start, png.size() - start));
}

/// Each row has the one above subtracted, as trying all five filters takes longer than compressing. With three
/// channels, this writes one byte past the last row.
void writeFilteredRows(const Image& image, std::size_t channels, char* out) {
    constexpr char subtractRowAbove = 2;
    const std::size_t rowBytes = static_cast<std::size_t>(image.size().width) * sizeof(Color);
    const std::vector<char> aboveTop(rowBytes);
    std::vector<char> differences(rowBytes);
    const char* above = aboveTop.data();
    for (int y = 0; y < image.size().height; ++y) {
        *out++ = subtractRowAbove;
        const auto* row = reinterpret_cast<const char*>(image.row(y).data());
        char* const difference = differences.data();
        for (std::size_t i = 0; i < rowBytes; ++i) difference[i] = static_cast<char>(row[i] - above[i]);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < rowBytes; i += sizeof(Color), out += channels)
            std::memcpy(out, difference + i, sizeof(Color));
        above = row;
    }
}

}  // namespace

std::string encodePng(const Image& image) {
    constexpr int fastestLevel = 1;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> packer(
        libdeflate_alloc_compressor(fastestLevel), libdeflate_free_compressor);
    if (!packer) throw std::bad_alloc();
    const std::size_t channels = isOpaque(image) ? 3 : 4;
    const auto height = static_cast<std::size_t>(image.size().height);
    const std::size_t rowsBytes = image.size().area() * channels + height;
    const std::size_t room = libdeflate_zlib_compress_bound(packer.get(), rowsBytes);
    // NOLINTBEGIN(*-c-arrays): a vector would touch every page, and most of the second is never used.
    const auto rows = std::make_unique_for_overwrite<char[]>(rowsBytes + 1);
    const auto packed = std::make_unique_for_overwrite<char[]>(room);
    // NOLINTEND(*-c-arrays)
    writeFilteredRows(image, channels, rows.get());
    const std::size_t packedBytes = libdeflate_zlib_compress(packer.get(), rows.get(), rowsBytes, packed.get(), room);

    constexpr std::size_t otherBytes = 64;
    std::string png = "\x89PNG\r\n\x1A\n";
    png.reserve(packedBytes + otherBytes);
    const char colorType = channels == 3 ? 2 : 6;
    appendChunk(png, "IHDR",
                bigEndian(static_cast<std::size_t>(image.size().width)) + bigEndian(height) +
                    std::string{8, colorType, 0, 0, 0});
    appendChunk(png, "IDAT", {packed.get(), packedBytes});
    appendChunk(png, "IEND", "");
    return png;
}

}  // namespace quadshot
