#include "core/image/decode.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/image/formats/format.h"
#include "core/image/formats/packed.h"

namespace quadshot {
namespace {

/// Those with no signature of their own come last.
constexpr std::array imageFormats{&formats::png, &formats::jpeg, &formats::webp, &formats::tiff, &formats::pvr3,
                                  &formats::pkm, &formats::ktx,  &formats::astc, &formats::pvr2, &formats::tga};

const formats::Format& formatOf(std::string_view start) {
    const auto found =
        std::ranges::find_if(imageFormats, [&](const formats::Format* format) { return format->recognizes(start); });
    if (found != imageFormats.end()) return **found;
    throw InputError(start.starts_with("version ") ? "not an image but a Git LFS pointer; run `git lfs pull`"
                                                   : "not a PNG, JPEG, WebP, TIFF, TGA, PVR, PKM, KTX or ASTC image");
}

ImageHeader checkedHeader(const formats::Format& format, std::istream& stream) {
    stream.clear();
    stream.seekg(0);
    const ImageHeader header = format.readHeader(stream);
    formats::checkSize(header.size);
    return header;
}

/// The whole of a packed image. A texture may pass the limit by what its header asks for.
std::string unpackImage(std::istream& stream, std::size_t gpuBytes) {
    const std::size_t maxBytes = static_cast<std::size_t>(limits::inflatedBytes.max) + gpuBytes;
    std::string bytes = formats::unpack(stream, maxBytes + 1);
    if (bytes.size() > maxBytes) limits::inflatedBytes.check(bytes.size(), {});
    return bytes;
}

ImageHeader readAnyHeader(std::istream& stream) {
    const std::string start = formats::readBytes(stream, formats::startBytes);
    if (!formats::isPacked(start)) return checkedHeader(formatOf(start), stream);
    const std::string innerStart = formats::unpack(stream, formats::startBytes);
    const formats::Format& format = formatOf(innerStart);
    std::istringstream inner(format.hasHeaderInStart ? innerStart : unpackImage(stream, 0));
    return checkedHeader(format, inner);
}

Image decodeAny(std::string_view bytes, std::istream& stream) {
    const ImageHeader header = readAnyHeader(stream);
    if (!header.undecodedCompression.empty())
        throw InputError(fmt::format("quadshot cannot decode {} textures", header.undecodedCompression));
    std::string unpacked;
    if (formats::isPacked(bytes)) {
        unpacked = unpackImage(stream, header.gpuBytes.value_or(0));
        bytes = unpacked;
    }
    return formatOf(bytes.substr(0, formats::startBytes)).decode(bytes, header);
}

/// The readers do not know the name of their file.
template <typename Read>
auto namingFile(const std::string& file, Read read) {
    try {
        return read();
    } catch (InputError& error) {
        error.location = {file};
        throw;
    }
}

}  // namespace

ImageHeader readImageHeader(std::istream& stream, const std::string& file) {
    return namingFile(file, [&] { return readAnyHeader(stream); });
}

Image decodeImage(const Source& source) {
    std::istringstream stream(source.bytes);
    return namingFile(source.file, [&] { return decodeAny(source.bytes, stream); });
}

}  // namespace quadshot
