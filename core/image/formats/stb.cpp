#include "core/image/formats/stb.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <utility>

#include <libdeflate.h>

#include "core/image/formats/format.h"
#include "core/image/pixel_format.h"
#include "core/platform/heap.h"

namespace {

// A PNG's data may inflate far past the size that its header gave, and stb's hooks take no context. This holds what
// the image being decoded can honestly need.
thread_local std::size_t maxDecoderBytes = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_NO_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC(block, size) ((size) > maxDecoderBytes ? nullptr : std::realloc(block, size))
#define STBI_FREE(block) std::free(block)
#include <stb/stb_image.h>

// stb calls this for the pixels of a PNG. Its own inflate is slower, so it is left out above.
// NOLINTNEXTLINE(readability-identifier-naming)
char* stbi_zlib_decode_malloc_guesssize_headerflag(const char* buffer, int len, int initial_size, int* outlen,
                                                   int parse_header) {
    // The zlib header is passed over, so that a wrong checksum is no error. Browsers show such a file too.
    const int headerBytes = parse_header != 0 ? std::min(len, 2) : 0;
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    // The guess is too small for an interlaced file, and for one with data after its last row.
    for (auto room = static_cast<std::size_t>(initial_size);
         inflater && result == LIBDEFLATE_INSUFFICIENT_SPACE && room <= maxDecoderBytes; room = 2 * room + 1) {
        std::unique_ptr<char, void (*)(void*)> rows(static_cast<char*>(std::malloc(room)), std::free);
        if (!rows) break;
        std::size_t size = 0;
        result = libdeflate_deflate_decompress(inflater.get(), buffer + headerBytes,
                                               static_cast<std::size_t>(len - headerBytes), rows.get(), room, &size);
        *outlen = static_cast<int>(size);
        if (result == LIBDEFLATE_SUCCESS) return rows.release();
    }
    stbi__err("", result == LIBDEFLATE_BAD_DATA ? "Corrupt PNG" : "Out of memory");
    return nullptr;
}

namespace quadshot::formats {
namespace {

/// Works in place, as a second copy of a large golden would be the peak of a run's memory.
Image widenRgb(Image::Memory rgb, Size size) {
    // The block may move, and neither the decoder's rows nor its old place should then count.
    const bool isHuge = size.area() > 12'000'000;
    if (isHuge) releaseFreeHeap();
    auto* const bytes = static_cast<std::uint8_t*>(std::realloc(rgb.get(), size.area() * sizeof(Color)));
    if (bytes == nullptr) throw std::bad_alloc();
    static_cast<void>(rgb.release());
    if (isHuge) releaseFreeHeap();
    constexpr auto alphaBits = std::bit_cast<std::uint32_t>(black);
#pragma GCC unroll 8
    for (std::size_t pixel = size.area(); pixel > 0; --pixel) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, bytes + 3 * (pixel - 1), sizeof bits);
        bits |= alphaBits;
        std::memcpy(bytes + sizeof bits * (pixel - 1), &bits, sizeof bits);
    }
    return {size, Image::Memory(bytes, std::free)};
}

}  // namespace

Image decodeWithStb(std::string_view bytes, const ImageHeader& header) {
    const Size expected = header.size;
    maxDecoderBytes = 2 * (Size{expected.width + 8, expected.height + 8}.area() * 8 + bytes.size()) + 4096;

    // stb is several times slower with a PNG whose pixels it has to widen.
    const int wantedChannels = png.recognizes(bytes) ? 0 : 4;
    Size size;
    int channelsInFile = 0;
    Image::Memory decoded(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &size.width, &size.height, &channelsInFile, wantedChannels),
        stbi_image_free);
    if (!decoded || size != expected) {
        const char* reason = stbi_failure_reason();
        refusePixels(reason != nullptr ? reason : "no pixels");
    }
    const auto channels = static_cast<std::size_t>(wantedChannels != 0 ? wantedChannels : channelsInFile);
    if (channels == sizeof(Color)) return {size, std::move(decoded)};
    if (channels == 3) return widenRgb(std::move(decoded), size);
    return unpackPixels({static_cast<const char*>(decoded.get()), size.area() * channels}, size,
                        channels == 1 ? PixelFormat::I8 : PixelFormat::Ai88);
}

Size readSizeWithStb(std::istream& stream) {
    const stbi_io_callbacks callbacks{
        [](void* user, char* data, int size) {
            return static_cast<int>(static_cast<std::istream*>(user)->read(data, size).gcount());
        },
        [](void* user, int count) { static_cast<std::istream*>(user)->seekg(count, std::ios::cur); },
        [](void* user) { return static_cast<int>(!static_cast<std::istream*>(user)->good()); }};
    Size size;
    stream.clear();
    stream.seekg(0);
    if (stbi_info_from_callbacks(&callbacks, &stream, &size.width, &size.height, nullptr) == 0) refuseHeader();
    return size;
}

}  // namespace quadshot::formats
