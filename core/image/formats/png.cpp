#include <algorithm>
#include <utility>

#include "core/image/formats/exif.h"
#include "core/image/formats/format.h"
#include "core/image/formats/stb.h"

namespace quadshot::formats {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";
/// Xcode rewrites an app's PNGs with this chunk first. Their pixels are premultiplied, with blue before red.
constexpr std::string_view appleChunk = "CgBI";

/// Walks the chunks before the pixels. stb's own header reader misses the transparent colour of an RGB file.
ImageHeader readPngHeader(std::istream& stream) {
    constexpr std::uint32_t hasColor = 2;
    constexpr std::uint32_t hasAlpha = 4;
    constexpr std::size_t checksumBytes = 4;
    ImageHeader header;
    std::uint32_t colorType = 0;
    bool isApples = false;
    stream.seekg(pngSignature.size());
    for (std::string chunk = readBytes(stream, 8); !chunk.ends_with("IDAT"); chunk = readBytes(stream, 8)) {
        const std::size_t length = Numbers{chunk, std::endian::big}.at(0);
        const bool isWanted = chunk.ends_with("IHDR") || chunk.ends_with("eXIf");
        const std::string data = readBytes(stream, isWanted ? std::min(length, exifBytes) : 0);
        if (chunk.ends_with("IHDR")) {
            const Numbers numbers{data, std::endian::big};
            header.size = numbers.sizeAt(0, 4);
            colorType = numbers.at(9, 1);
        }
        if (chunk.ends_with("eXIf")) header.orientation = exifOrientation(data);
        if (chunk.ends_with("tRNS")) colorType |= hasAlpha;
        isApples = isApples || chunk.ends_with(appleChunk);
        stream.seekg(static_cast<std::streamoff>(std::uint64_t{length} - data.size() + checksumBytes), std::ios::cur);
    }
    if ((colorType & hasAlpha) == 0) return header;
    header.alpha = (colorType & hasColor) != 0 ? Alpha::StraightUntilLoaded : Alpha::Straight;
    if (isApples) header.alpha = Alpha::Premultiplied;
    return header;
}

Image decodePng(std::string_view bytes, const ImageHeader& header) {
    Image image = decodeWithStb(bytes, header);
    if (bytes.substr(pngSignature.size() + 4).starts_with(appleChunk)) {
        for (Color& pixel : image.pixels()) std::swap(pixel.r, pixel.b);
    }
    return image;
}

}  // namespace

const Format png{.recognizes = [](std::string_view start) { return start.starts_with(pngSignature); },
                 .readHeader = readPngHeader,
                 .decode = decodePng};

}  // namespace quadshot::formats
