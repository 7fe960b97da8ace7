#include "core/image/encode.h"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>

#include <libdeflate.h>

namespace {

unsigned char* deflateForStb(unsigned char* data, int size, int* packedSize, int /*level*/) {
    constexpr int fastestLevel = 1;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> packer(
        libdeflate_alloc_compressor(fastestLevel), libdeflate_free_compressor);
    if (!packer) return nullptr;
    const std::size_t room = libdeflate_zlib_compress_bound(packer.get(), static_cast<std::size_t>(size));
    auto* packed = static_cast<unsigned char*>(std::malloc(room));  // stb frees it
    if (packed == nullptr) return nullptr;
    *packedSize =
        static_cast<int>(libdeflate_zlib_compress(packer.get(), data, static_cast<std::size_t>(size), packed, room));
    return packed;
}

}  // namespace

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS deflateForStb
#define STBIW_CRC32(data, size) libdeflate_crc32(0, data, static_cast<std::size_t>(size))
#include <stb/stb_image_write.h>

namespace quadshot {

std::string encodePng(const Image& image) {
    // Trying all five filters on each row, as stb would, takes longer than compressing.
    constexpr int subtractRowAbove = 2;
    static std::once_flag filterChosen;
    std::call_once(filterChosen, [] { stbi_write_force_png_filter = subtractRowAbove; });

    const std::span<const Color> pixels = image.pixels();
    const auto rgb = std::make_unique_for_overwrite<std::uint8_t[]>(pixels.size() * 3 + 1);  // NOLINT(*-c-arrays)
    std::uint8_t* out = rgb.get();
    std::uint32_t commonBits = ~0U;
#pragma GCC unroll 8
    for (const Color& pixel : pixels) {
        const auto bits = std::bit_cast<std::uint32_t>(pixel);
        std::memcpy(out, &bits, sizeof bits);  // the next pixel overwrites the alpha
        out += 3;
        commonBits &= bits;
    }
    const bool opaque = std::bit_cast<Color>(commonBits).a == 255;

    std::string png;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    const void* data = opaque ? static_cast<const void*>(rgb.get()) : pixels.data();
    if (stbi_write_png_to_func(append, &png, image.size().width, image.size().height, opaque ? 3 : 4, data, 0) == 0) {
        throw std::bad_alloc();
    }
    return png;
}

}  // namespace quadshot
