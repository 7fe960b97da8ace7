#include "core/image/formats/gpu_texture.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/diagnostics.h"

namespace quadshot::formats {
namespace {

std::size_t bytesOfMipmap(Size size, const TextureEncoding& encoding) {
    const auto* codec = std::get_if<BlockCodec>(&encoding);
    if (codec == nullptr) return size.area() * bytesPerPixel(std::get<PixelFormat>(encoding));
    const auto blocks = [&](int side, int step) { return std::max((side + step - 1) / step, codec->minBlocks); };
    return Size{blocks(size.width, codec->block.width), blocks(size.height, codec->block.height)}.area() *
           codec->blockBytes;
}

/// Texture2D::convertDataToFormat reads only these.
bool isConvertibleFrom(PixelFormat format) {
    return format == PixelFormat::Rgba8888 || format == PixelFormat::Rgb888 || format == PixelFormat::Ai88 ||
           format == PixelFormat::I8;
}

}  // namespace

ImageHeader GpuTexture::header() const {
    checkSize(size);
    std::size_t bytes = bytesOfMipmap(size, encoding);
    Size mipmap = size;
    for (std::uint32_t level = 1; level < mipmapCount && mipmap.area() > 1; ++level) {
        mipmap = {std::max(mipmap.width / 2, 1), std::max(mipmap.height / 2, 1)};
        bytes += bytesOfMipmap(mipmap, encoding);
    }
    const auto* codec = std::get_if<BlockCodec>(&encoding);
    return {.size = size,
            .alpha = alpha,
            .gpuBytes = bytes,
            .isConvertible = codec == nullptr && mipmapCount <= 1 && isConvertibleFrom(std::get<PixelFormat>(encoding)),
            .undecodedCompression = codec != nullptr && codec->decode == nullptr ? codec->name : std::string_view()};
}

Image GpuTexture::decode(std::string_view file) const {
    const std::size_t bytes = bytesOfMipmap(size, encoding);
    if (dataOffset + bytes > file.size()) refusePixels("it is cut short");
    const std::string_view data = file.substr(static_cast<std::size_t>(dataOffset), bytes);
    if (const auto* codec = std::get_if<BlockCodec>(&encoding)) return codec->decode(data, size, codec->block);
    return unpackPixels(data, size, std::get<PixelFormat>(encoding));
}

void refuseEncoding(std::string_view container, std::uint64_t number) {
    throw InputError(fmt::format("the {} pixel format {:#x} is not read", container, number));
}

void refuseLayers() {
    throw InputError("only a flat texture is read, not a cube map, an array or a volume");
}

}  // namespace quadshot::formats
