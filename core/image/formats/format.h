#pragma once

#include <bit>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

#include "core/image/image_header.h"

namespace quadshot::formats {

/// How much of a file is enough to tell its format.
constexpr std::size_t startBytes = 64;

/// The reader of one image format. It throws InputErrors that have no location.
struct Format {
    /// `start` is shorter than startBytes only if the file is.
    bool (*recognizes)(std::string_view start);
    ImageHeader (*readHeader)(std::istream& stream);
    /// `header` is the file's own, and within the limits.
    Image (*decode)(std::string_view bytes, const ImageHeader& header);
    bool hasHeaderInStart = false;
};

extern const Format png;
extern const Format jpeg;
extern const Format webp;
extern const Format tiff;
extern const Format tga;
extern const Format pvr2;
extern const Format pvr3;
extern const Format pkm;
extern const Format ktx;
extern const Format astc;

/// Fewer bytes, if the stream ends first.
std::string readBytes(std::istream& stream, std::size_t count);

/// The numbers of a binary header. One that lies past the end is an error.
struct Numbers {
    std::string_view bytes;
    std::endian order = std::endian::little;

    std::uint32_t at(std::size_t offset, std::size_t byteCount = 4) const;
    Size sizeAt(std::size_t widthOffset, std::size_t heightOffset, std::size_t byteCount = 4) const;
};

/// Refuses a size of nothing, or one past the limits.
void checkSize(Size size);
[[noreturn]] void refuseHeader();
[[noreturn]] void refusePixels(std::string_view reason);

}  // namespace quadshot::formats
