#include <algorithm>

#include "core/image/formats/format.h"
#include "core/image/formats/stb.h"

namespace quadshot::formats {
namespace {

constexpr std::size_t tgaHeaderBytes = 18;

struct TgaHeader {
    enum Kind : std::uint8_t { Indexed = 1, TrueColor = 2, Grey = 3 };
    static constexpr std::uint32_t runLengthFlag = 8;

    explicit TgaHeader(const Numbers& numbers)
        : idBytes(numbers.at(0, 1)),
          paletteCount(numbers.at(1, 1)),
          kind(numbers.at(2, 1) & ~runLengthFlag),
          hasRuns((numbers.at(2, 1) & runLengthFlag) != 0),
          paletteColors(numbers.at(5, 2)),
          paletteBits(numbers.at(7, 1)),
          size(numbers.sizeAt(12, 14, 2)),
          pixelBits(numbers.at(16, 1)),
          isMirrored((numbers.at(17, 1) & 0x10U) != 0) {}

    std::size_t idBytes;
    std::size_t paletteCount;
    std::uint32_t kind;
    bool hasRuns;
    std::size_t paletteColors;
    std::size_t paletteBits;
    Size size;
    std::size_t pixelBits;
    bool isMirrored;
};

/// The format has no signature, so this asks whether the header makes sense.
bool looksLikeTga(std::string_view start) {
    if (start.size() < tgaHeaderBytes) return false;
    const TgaHeader file(Numbers{start});
    const bool hasKnownDepth =
        file.pixelBits == 15 || (file.pixelBits % 8 == 0 && file.pixelBits >= 8 && file.pixelBits <= 32);
    if (file.kind == TgaHeader::Indexed) return hasKnownDepth && file.paletteCount == 1 && file.paletteColors > 0;
    return hasKnownDepth && file.paletteCount == 0 &&
           (file.kind == TgaHeader::TrueColor || file.kind == TgaHeader::Grey);
}

ImageHeader readTgaHeader(std::istream& stream) {
    const TgaHeader file(Numbers{readBytes(stream, tgaHeaderBytes)});
    const std::size_t colorBits = file.kind == TgaHeader::Indexed ? file.paletteBits : file.pixelBits;
    const bool hasAlpha = colorBits == (file.kind == TgaHeader::Grey ? 16 : 32);
    return {.size = file.size, .alpha = hasAlpha ? Alpha::Straight : Alpha::None};
}

/// stb would make up the pixels that a short file lacks.
bool holdsAllPixels(std::string_view bytes, const TgaHeader& file) {
    constexpr unsigned repeatFlag = 0x80;
    const std::size_t pixelBytes = (file.pixelBits + 7) / 8;
    std::size_t at =
        tgaHeaderBytes + file.idBytes + file.paletteCount * file.paletteColors * ((file.paletteBits + 7) / 8);
    if (!file.hasRuns) return at + file.size.area() * pixelBytes <= bytes.size();
    for (std::size_t left = file.size.area(); left > 0;) {
        if (at >= bytes.size()) return false;
        const unsigned packet = static_cast<unsigned char>(bytes[at]);
        const std::size_t count = std::min<std::size_t>((packet & ~repeatFlag) + 1, left);
        at += 1 + ((packet & repeatFlag) != 0 ? 1 : count) * pixelBytes;
        left -= count;
    }
    return at <= bytes.size();
}

Image decodeTga(std::string_view bytes, const ImageHeader& header) {
    const TgaHeader file(Numbers{bytes});
    if (!holdsAllPixels(bytes, file)) refusePixels("it is cut short");
    // stb heeds the order of the rows, but not that of the columns.
    return upright(decodeWithStb(bytes, header), file.isMirrored ? Orientation::TopRight : Orientation::TopLeft);
}

}  // namespace

const Format tga{
    .recognizes = looksLikeTga, .readHeader = readTgaHeader, .decode = decodeTga, .hasHeaderInStart = true};

}  // namespace quadshot::formats
