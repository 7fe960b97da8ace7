#include "core/image/formats/exif.h"
#include "core/image/formats/format.h"
#include "core/image/formats/stb.h"

namespace quadshot::formats {
namespace {

constexpr std::string_view jpegSignature = "\xFF\xD8";

/// Walks the segments before the pixels.
Orientation readJpegOrientation(std::istream& stream) {
    constexpr std::string_view startOfScan = "\xFF\xDA";
    constexpr std::string_view exifMarker = "\xFF\xE1";
    constexpr std::string_view exifName{"Exif\0\0", 6};
    stream.seekg(jpegSignature.size());
    for (std::string segment = readBytes(stream, 4); segment.size() == 4; segment = readBytes(stream, 4)) {
        const std::size_t length = Numbers{segment, std::endian::big}.at(2, 2);
        if (segment[0] != '\xFF' || segment.starts_with(startOfScan) || length < 2) break;
        const std::string data = readBytes(stream, length - 2);
        if (segment.starts_with(exifMarker) && data.starts_with(exifName))
            return exifOrientation(std::string_view(data).substr(exifName.size()));
    }
    return Orientation::TopLeft;
}

ImageHeader readJpegHeader(std::istream& stream) {
    const Orientation orientation = readJpegOrientation(stream);
    return {.size = readSizeWithStb(stream), .orientation = orientation};
}

}  // namespace

const Format jpeg{.recognizes = [](std::string_view start) { return start.starts_with(jpegSignature); },
                  .readHeader = readJpegHeader,
                  .decode = decodeWithStb};

}  // namespace quadshot::formats
