#include <limits>
#include <optional>
#include <sstream>

#include "core/image/formats/exif.h"
#include "core/image/formats/format.h"
#include "core/image/formats/stb.h"

namespace quadshot::formats {
namespace {

constexpr std::string_view jpegSignature = "\xFF\xD8";

struct JpegSegment {
    enum Marker : std::uint8_t { HuffmanTables = 0xC4, EndOfImage = 0xD9, StartOfScan = 0xDA, Exif = 0xE1 };

    int marker = 0;
    std::string data;
};

/// Skips the padding or the coded pixels before it.
std::optional<JpegSegment> readJpegSegment(std::istream& stream) {
    constexpr int prefix = 0xFF;
    const auto isAmongPixels = [](int marker) { return marker == 0 || (marker >= 0xD0 && marker <= 0xD7); };
    int marker = 0;
    while (isAmongPixels(marker)) {
        stream.ignore(std::numeric_limits<std::streamsize>::max(), prefix);
        for (marker = prefix; marker == prefix;) marker = stream.get();
    }
    const std::string field = readBytes(stream, 2);
    if (marker == JpegSegment::EndOfImage || field.size() < 2) return std::nullopt;
    const std::size_t length = Numbers{field, std::endian::big}.at(0, 2);
    if (length < field.size()) return std::nullopt;
    return JpegSegment{marker, readBytes(stream, length - field.size())};
}

/// stb_image 2.27 trusts the number of codes in a table, and writes past its own if there are too many.
bool overrunsDecoder(const JpegSegment& segment) {
    constexpr std::size_t longestCode = 16;
    constexpr std::size_t maxCodes = 255;
    if (segment.marker != JpegSegment::HuffmanTables) return false;
    for (std::string_view rest = segment.data; !rest.empty();) {
        std::size_t codes = 0;
        for (const char count : rest.substr(1, longestCode)) codes += static_cast<unsigned char>(count);
        const std::size_t tableBytes = 1 + longestCode + codes;
        if (codes > maxCodes || tableBytes > rest.size()) return true;
        rest.remove_prefix(tableBytes);
    }
    return false;
}

ImageHeader readJpegHeader(std::istream& stream) {
    constexpr std::string_view exifName{"Exif\0\0", 6};
    std::optional<Orientation> orientation;
    stream.seekg(jpegSignature.size());
    while (const std::optional<JpegSegment> segment = readJpegSegment(stream)) {
        if (segment->marker == JpegSegment::StartOfScan) break;
        if (overrunsDecoder(*segment)) refuseHeader();
        if (!orientation && segment->marker == JpegSegment::Exif && segment->data.starts_with(exifName))
            orientation = exifOrientation(std::string_view(segment->data).substr(exifName.size()));
    }
    return {.size = readSizeWithStb(stream), .orientation = orientation.value_or(Orientation::TopLeft)};
}

Image decodeJpeg(std::string_view bytes, const ImageHeader& header) {
    // A progressive file has more tables between its scans.
    std::istringstream stream(std::string(bytes.substr(jpegSignature.size())));
    while (const std::optional<JpegSegment> segment = readJpegSegment(stream)) {
        if (overrunsDecoder(*segment)) refusePixels("a Huffman table has too many codes");
    }
    return decodeWithStb(bytes, header);
}

}  // namespace

const Format jpeg{.recognizes = [](std::string_view start) { return start.starts_with(jpegSignature); },
                  .readHeader = readJpegHeader,
                  .decode = decodeJpeg};

}  // namespace quadshot::formats
