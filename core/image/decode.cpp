#include "core/image/decode.h"

#include <array>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <sstream>

#include <fmt/core.h>

#include "core/base/limits.h"

namespace {

// stb grows its buffer for as long as a PNG's data inflates, whatever size the header gave, and its allocation
// hook takes no context. This holds what the image being decoded can honestly need.
thread_local std::size_t maxDecoderBytes = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC(block, size) ((size) > maxDecoderBytes ? nullptr : std::realloc(block, size))
#define STBI_FREE(block) std::free(block)
#include <stb/stb_image.h>

namespace quadshot {
namespace {

std::uint32_t bigEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(0, 4)) value = value << 8U | static_cast<unsigned char>(byte);
    return value;
}

std::string readSome(std::istream& stream, std::size_t count) {
    std::string bytes(count, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(count));
    return bytes;
}

/// Walks the chunks before the pixels. stb's own header reader misses the transparent colour of an RGB file.
std::optional<ImageHeader> readPngHeader(std::istream& stream) {
    const std::string first = readSome(stream, 25);
    const auto side = [&](std::size_t at) {
        return static_cast<int>(std::min(bigEndian(first.substr(at)), 0x7FFFFFFFU));
    };
    if (!stream || first.substr(4, 4) != "IHDR") return std::nullopt;
    const char colorType = first[17];
    constexpr char hasColor = 2;
    constexpr char hasAlpha = 4;
    bool translucent = (colorType & hasAlpha) != 0;
    for (std::string chunk = readSome(stream, 8); !chunk.ends_with("IDAT"); chunk = readSome(stream, 8)) {
        if (!stream) return std::nullopt;
        translucent = translucent || chunk.ends_with("tRNS");
        stream.seekg(std::streamoff{bigEndian(chunk)} + 4, std::ios::cur);
    }
    return ImageHeader{{side(8), side(12)}, translucent && (colorType & hasColor) != 0};
}

std::optional<ImageHeader> readJpegHeader(std::istream& stream) {
    const stbi_io_callbacks callbacks{
        [](void* user, char* data, int size) {
            return static_cast<int>(static_cast<std::istream*>(user)->read(data, size).gcount());
        },
        [](void* user, int count) { static_cast<std::istream*>(user)->seekg(count, std::ios::cur); },
        [](void* user) { return static_cast<int>(!static_cast<std::istream*>(user)->good()); }};
    ImageHeader header;
    stream.seekg(0);
    if (stbi_info_from_callbacks(&callbacks, &stream, &header.size.width, &header.size.height, nullptr) == 0)
        return std::nullopt;
    return header;
}

}  // namespace

ImageHeader readImageHeader(std::istream& stream, const std::string& file) {
    const std::string signature = readSome(stream, 8);
    const bool isPng = signature == "\x89PNG\r\n\x1A\n";
    if (!isPng && !signature.starts_with("\xFF\xD8")) {
        throw InputError({file}, signature == "version " ? "not an image but a Git LFS pointer; run `git lfs pull`"
                                                         : "not a PNG or JPEG image");
    }
    const std::optional<ImageHeader> header = isPng ? readPngHeader(stream) : readJpegHeader(stream);
    if (!header || header->size.area() == 0) throw InputError({file}, "the image's header is damaged or cut short");
    checkImageSize(header->size, {file});
    return *header;
}

Image decodeImage(const Source& source) {
    std::istringstream stream(source.bytes);
    const Size expected = readImageHeader(stream, source.file).size;
    maxDecoderBytes = 2 * (Size{expected.width + 8, expected.height + 8}.area() * 8 + source.bytes.size()) + 4096;

    Size size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(source.bytes.data()),
                              static_cast<int>(source.bytes.size()), &size.width, &size.height, nullptr, 4),
        stbi_image_free);
    if (!decoded || size != expected) {
        const char* reason = stbi_failure_reason();
        throw InputError({source.file},
                         fmt::format("the image is damaged: {}", reason != nullptr ? reason : "no pixels"));
    }
    Image image(size);
    std::memcpy(static_cast<void*>(image.pixels().data()), decoded.get(), image.pixels().size_bytes());
    return image;
}

}  // namespace quadshot
