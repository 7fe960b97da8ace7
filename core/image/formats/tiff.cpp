#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <limits>
#include <memory>
#include <new>
#include <sstream>

#include <fmt/core.h>
#include <tiffio.h>

#include "core/base/limits.h"
#include "core/image/formats/format.h"
#include "core/platform/shared_library.h"

namespace quadshot::formats {
namespace {

/// libtiff brings five more libraries, which would slow the start of every run. So it is opened at the first TIFF.
struct LibTiff {
    SharedLibrary library{"libtiff.so.6"};

    decltype(&TIFFOpenOptionsAlloc) makeOptions = QUADSHOT_FIND(library, TIFFOpenOptionsAlloc);
    decltype(&TIFFOpenOptionsFree) freeOptions = QUADSHOT_FIND(library, TIFFOpenOptionsFree);
    decltype(&TIFFOpenOptionsSetMaxSingleMemAlloc) limitMemory =
        QUADSHOT_FIND(library, TIFFOpenOptionsSetMaxSingleMemAlloc);
    decltype(&TIFFOpenOptionsSetErrorHandlerExtR) onError = QUADSHOT_FIND(library, TIFFOpenOptionsSetErrorHandlerExtR);
    decltype(&TIFFOpenOptionsSetWarningHandlerExtR) onWarning =
        QUADSHOT_FIND(library, TIFFOpenOptionsSetWarningHandlerExtR);
    decltype(&TIFFClientOpenExt) open = QUADSHOT_FIND(library, TIFFClientOpenExt);
    decltype(&TIFFClose) close = QUADSHOT_FIND(library, TIFFClose);
    decltype(&TIFFGetField) getField = QUADSHOT_FIND(library, TIFFGetField);
    decltype(&TIFFRGBAImageOK) canReadRgba = QUADSHOT_FIND(library, TIFFRGBAImageOK);
    decltype(&TIFFReadRGBAImageOriented) readRgba = QUADSHOT_FIND(library, TIFFReadRGBAImageOriented);
};

/// The first image of a TIFF file. Opening it reads no pixels.
class TiffFile {
public:
    explicit TiffFile(std::istream& stream) : tiff_(nullptr, lib_.close) {
        const std::unique_ptr<TIFFOpenOptions, decltype(lib_.freeOptions)> options(lib_.makeOptions(),
                                                                                   lib_.freeOptions);
        if (!options) throw std::bad_alloc();
        // Enough for one strip that holds the largest image.
        lib_.limitMemory(options.get(), limits::imagePixels.max * static_cast<tmsize_t>(sizeof(Color)));
        lib_.onError(options.get(), keepFirstMessage, &error_);
        lib_.onWarning(
            options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
        tiff_.reset(lib_.open(
            "TIFF", "rm", &stream, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
            [](thandle_t) { return 0; }, length, nullptr, nullptr, options.get()));
        if (!tiff_) refuseHeader();
    }
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    /// Refuses a file whose pixels could not be read, or would take more work than its size tells.
    Size checkedSize() const {
        constexpr int maxChannels = 5;  // CMYK and alpha
        Message reason{};
        if (lib_.canReadRgba(tiff_.get(), reason.data()) == 0)
            throw InputError(fmt::format("this kind of TIFF is not read: {}", reason.data()));
        if (field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) > maxChannels)
            throw InputError(fmt::format("a TIFF with more than {} channels is not read", maxChannels));
        const Size size = sizeIn(TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH);
        checkSize(size);
        if (const Size tile = sizeIn(TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH); tile.area() > 0) {
            checkSize(tile);
            const auto inWholeTiles = [](int side, int step) { return (side + step - 1) / step * step; };
            checkSize({inWholeTiles(size.width, tile.width), inWholeTiles(size.height, tile.height)});
        }
        return size;
    }

    Image pixels(Size size) {
        static_assert(std::endian::native == std::endian::little, "libtiff puts red in a word's lowest byte");
        constexpr int stopOnError = 1;
        Image image(size);
        error_ = {};
        const int isRead =
            lib_.readRgba(tiff_.get(), static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height),
                          reinterpret_cast<std::uint32_t*>(image.pixels().data()), ORIENTATION_TOPLEFT, stopOnError);
        if (isRead == 0) refusePixels(error_[0] != '\0' ? error_.data() : "no pixels");
        return image;
    }

private:
    /// As long as TIFFRGBAImageOK asks for.
    using Message = std::array<char, 1024>;

    /// 0 if the file lacks it.
    template <typename Number>
    Number field(std::uint32_t tag) const {
        Number value = 0;
        lib_.getField(tiff_.get(), tag, &value);
        return value;
    }

    Size sizeIn(std::uint32_t widthTag, std::uint32_t heightTag) const {
        const auto side = [&](std::uint32_t tag) {
            return static_cast<int>(
                std::min<std::uint32_t>(field<std::uint32_t>(tag), std::numeric_limits<int>::max()));
        };
        return {side(widthTag), side(heightTag)};
    }

    static int keepFirstMessage(TIFF* /*tiff*/, void* user, const char* /*module*/, const char* format,
                                va_list values) {
        Message& message = *static_cast<Message*>(user);
        if (message[0] == '\0') std::vsnprintf(message.data(), message.size(), format, values);
        return 1;
    }

    static tmsize_t read(thandle_t handle, void* data, tmsize_t count) {
        return static_cast<std::istream*>(handle)->read(static_cast<char*>(data), count).gcount();
    }

    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        std::istream& stream = *static_cast<std::istream*>(handle);
        const auto origin = whence == SEEK_END ? std::ios::end : whence == SEEK_CUR ? std::ios::cur : std::ios::beg;
        stream.clear();
        stream.seekg(static_cast<std::streamoff>(offset), origin);
        return static_cast<toff_t>(std::streamoff{stream.tellg()});
    }

    static toff_t length(thandle_t handle) {
        const toff_t here = seek(handle, 0, SEEK_CUR);
        const toff_t end = seek(handle, 0, SEEK_END);
        seek(handle, here, SEEK_SET);
        return end;
    }

    LibTiff lib_;
    Message error_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_;
};

bool looksLikeTiff(std::string_view start) {
    return start.starts_with(std::string_view("II*\0", 4)) || start.starts_with(std::string_view("MM\0*", 4));
}

/// libtiff premultiplies, and Cocos2d-x marks every TIFF so, even one without alpha (Image::initWithTiffData).
ImageHeader readTiffHeader(std::istream& stream) {
    return {.size = TiffFile(stream).checkedSize(), .alpha = Alpha::Premultiplied};
}

Image decodeTiff(std::string_view bytes, const ImageHeader& header) {
    std::istringstream stream{std::string(bytes)};
    return TiffFile(stream).pixels(header.size);
}

}  // namespace

const Format tiff{.recognizes = looksLikeTiff, .readHeader = readTiffHeader, .decode = decodeTiff};

}  // namespace quadshot::formats
