#include "core/image/formats/format.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "core/base/limits.h"

namespace quadshot::formats {

std::string readBytes(std::istream& stream, std::size_t count) {
    std::string bytes(count, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(count));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

std::uint32_t Numbers::at(std::size_t offset, std::size_t byteCount) const {
    if (offset > bytes.size() || byteCount > bytes.size() - offset) refuseHeader();
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < byteCount; ++i) {
        value = value << 8U |
                static_cast<unsigned char>(bytes[offset + (order == std::endian::big ? i : byteCount - 1 - i)]);
    }
    return value;
}

Size Numbers::sizeAt(std::size_t widthOffset, std::size_t heightOffset, std::size_t byteCount) const {
    const auto side = [&](std::size_t offset) {
        return static_cast<int>(std::min<std::uint32_t>(at(offset, byteCount), std::numeric_limits<int>::max()));
    };
    return {side(widthOffset), side(heightOffset)};
}

void checkSize(Size size) {
    if (size.width <= 0 || size.height <= 0) refuseHeader();
    checkImageSize(size, {});
}

void refuseHeader() {
    throw InputError("the image's header is damaged or cut short");
}

void refusePixels(std::string_view reason) {
    throw InputError(fmt::format("the image is damaged: {}", reason));
}

}  // namespace quadshot::formats
