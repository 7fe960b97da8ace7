#include "core/image/formats/common_png.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <libdeflate.h>

#include "core/image/formats/format.h"

namespace quadshot::formats {
namespace {

struct PngChunks {
    std::string_view header;
    std::string_view palette;
    std::string_view alphas;
    std::string pixels;
};

std::optional<PngChunks> readPngChunks(std::string_view bytes) {
    constexpr std::size_t signatureBytes = 8;
    constexpr std::size_t bytesAroundData = 12;
    PngChunks chunks;
    chunks.pixels.reserve(bytes.size());
    for (bytes.remove_prefix(signatureBytes); bytes.size() >= bytesAroundData;) {
        const std::size_t length = Numbers{bytes, std::endian::big}.at(0);
        const std::string_view type = bytes.substr(4, 4);
        if (length > bytes.size() - bytesAroundData || (type == "IHDR") != chunks.header.empty()) break;
        const std::string_view data = bytes.substr(8, length);
        bytes.remove_prefix(length + bytesAroundData);
        if (type == "IEND") return chunks;
        if (type == "IHDR") {
            chunks.header = data;
        } else if (type == "IDAT") {
            chunks.pixels += data;
        } else if (type == "PLTE" && chunks.pixels.empty()) {
            chunks.palette = data;
        } else if (type == "tRNS") {
            if (!chunks.pixels.empty()) break;
            chunks.alphas = data;
        } else if (type[0] < 'a') {
            break;  // A chunk with a capital must be understood.
        }
    }
    return std::nullopt;
}

/// It is 0 for a kind of file that is not common.
std::size_t bytesPerPngPixel(const PngChunks& chunks) {
    // The header ends with the depth, the colour type, and the methods of compression, filtering and interlacing.
    const auto isOfType = [&](char type) {
        return chunks.header.size() == 13 && chunks.header.ends_with(std::string{8, type, 0, 0, 0});
    };
    const std::size_t colors = chunks.palette.size() / 3;
    if (isOfType(3)) return colors > 0 && colors <= 256 && chunks.alphas.size() <= colors ? 1 : 0;
    if (!chunks.alphas.empty()) return 0;
    if (isOfType(2)) return 3;
    return isOfType(6) ? 4 : 0;
}

bool inflateExactly(std::string_view packed, std::span<std::uint8_t> rows) {
    // The zlib header is passed over, so that a wrong checksum is no error. Browsers show such a file too.
    constexpr std::size_t headerBytes = 2;
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return inflater && packed.size() > headerBytes &&
           libdeflate_deflate_decompress(inflater.get(), packed.data() + headerBytes, packed.size() - headerBytes,
                                         rows.data(), rows.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

/// The channels of one pixel are in the first four lanes.
using PngLanes = std::int16_t __attribute__((vector_size(16)));
using PngBytes = std::uint8_t __attribute__((vector_size(16)));
using PngWords = std::uint32_t __attribute__((vector_size(16)));

PngLanes loadPngPixel(const void* from) {
    std::uint32_t word = 0;
    std::memcpy(&word, from, sizeof word);
    return std::bit_cast<PngLanes>(__builtin_shufflevector(std::bit_cast<PngBytes>(PngWords{word}), PngBytes{}, 0, 16,
                                                           1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

std::uint32_t packPngPixel(PngLanes lanes) {
    const auto bytes = std::bit_cast<PngBytes>(lanes);
    return std::bit_cast<PngWords>(
        __builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30))[0];
}

/// Of the three neighbours, this is the nearest to left + above - corner.
PngLanes paeth(PngLanes left, PngLanes above, PngLanes corner) {
    const PngLanes threshold = corner + corner + corner - above - left;
    const PngLanes low = left < above ? left : above;
    const PngLanes high = left > above ? left : above;
    return threshold > low ? (high > threshold ? corner : low) : high;
}

/// One row of filtered bytes, and the pixels that it becomes. Four bytes are read for each pixel, and a channel that
/// the file lacks gets any value, unless `setBits` covers it.
struct PngRow {
    const std::uint8_t* in = nullptr;
    std::size_t step = 0;
    std::uint32_t setBits = 0;
    const Color* above = nullptr;
    std::span<Color> out;
};

template <typename Predict>
void addPredictions(PngRow row, Predict predict) {
    PngLanes left{};
    PngLanes corner{};
    for (Color& pixel : row.out) {
        const PngLanes above = loadPngPixel(row.above++);
        left = (loadPngPixel(row.in) + predict(left, above, corner)) & 0xFF;
        corner = above;
        row.in += row.step;
        const std::uint32_t bits = packPngPixel(left) | row.setBits;
        std::memcpy(static_cast<void*>(&pixel), &bits, sizeof bits);
    }
}

/// False for a filter that PNG does not have.
bool unfilter(std::uint8_t filter, const PngRow& row) {
    using L = PngLanes;
    switch (filter) {
        case 0: addPredictions(row, [](L, L, L) { return L{}; }); break;
        case 1: addPredictions(row, [](L left, L, L) { return left; }); break;
        case 2: addPredictions(row, [](L, L above, L) { return above; }); break;
        case 3: addPredictions(row, [](L left, L above, L) { return (left + above) >> 1; }); break;
        case 4: addPredictions(row, [](L left, L above, L corner) { return paeth(left, above, corner); }); break;
        default: return false;
    }
    return true;
}

/// Each pixel has its index in its red channel.
void lookUpPalette(const PngChunks& chunks, Image& image) {
    std::array<Color, 256> palette{};
    const auto* rgb = reinterpret_cast<const std::uint8_t*>(chunks.palette.data());
    for (std::size_t i = 0; i < chunks.palette.size() / 3; ++i, rgb += 3)
        palette[i] = {rgb[0], rgb[1], rgb[2],
                      static_cast<std::uint8_t>(i < chunks.alphas.size() ? chunks.alphas[i] : -1)};
    for (Color& pixel : image.pixels()) pixel = palette[pixel.r];
}

}  // namespace

std::optional<Image> decodeCommonPng(std::string_view bytes, Size size) {
    const std::optional<PngChunks> chunks = readPngChunks(bytes);
    const std::size_t step = chunks ? bytesPerPngPixel(*chunks) : 0;
    if (!chunks || step == 0) return std::nullopt;
    const std::size_t rowBytes = 1 + step * static_cast<std::size_t>(size.width);
    const std::size_t allBytes = rowBytes * static_cast<std::size_t>(size.height);
    // NOLINTNEXTLINE(*-c-arrays)
    const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(allBytes + sizeof(Color));
    std::memset(rows.get() + allBytes, 0, sizeof(Color));
    if (!inflateExactly(chunks->pixels, {rows.get(), allBytes})) return std::nullopt;

    Image image(size);
    const std::vector<Color> aboveTop(image.row(0).size(), transparent);
    const std::uint32_t setBits = step == 3 ? std::bit_cast<std::uint32_t>(Color{0, 0, 0, 255}) : 0;
    const std::uint8_t* in = rows.get();
    for (int y = 0; y < size.height; ++y, in += rowBytes) {
        const Color* above = y == 0 ? aboveTop.data() : image.row(y - 1).data();
        if (!unfilter(*in, {in + 1, step, setBits, above, image.row(y)})) return std::nullopt;
    }
    if (step == 1) lookUpPalette(*chunks, image);
    return image;
}

}  // namespace quadshot::formats
