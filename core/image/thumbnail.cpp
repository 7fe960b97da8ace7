#include "core/image/thumbnail.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <new>

#include <webp/encode.h>

#include "core/image/encode.h"
#include "core/image/webp_picture.h"

namespace quadshot {
namespace {

int longestSideOf(const Image& image) {
    return std::max(image.size().width, image.size().height);
}

std::string encodeLossy(const Image& image, int longestSide) {
    constexpr float quality = 80;
    constexpr int quickMethod = 1;
    WebPConfig config;
    if (WebPConfigPreset(&config, WEBP_PRESET_DRAWING, quality) == 0) throw std::bad_alloc();
    config.method = quickMethod;

    std::string file;
    WebpPicture picture(image);
    picture.custom_ptr = &file;
    picture.writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* from) {
        static_cast<std::string*>(from->custom_ptr)->append(reinterpret_cast<const char*>(data), size);
        return 1;
    };
    const auto scaled = [&](int side) { return std::max(1, side * longestSide / longestSideOf(image)); };
    if (WebPPictureRescale(&picture, scaled(picture.width), scaled(picture.height)) == 0 ||
        WebPEncode(&config, &picture) == 0)
        throw std::bad_alloc();
    return file;
}

}  // namespace

std::string encodeThumbnail(const Image& image, ThumbnailLimits limits) {
    constexpr double margin = 0.9;
    for (int side = std::min({limits.longestSide, longestSideOf(image), WEBP_MAX_DIMENSION}); side > 0;) {
        std::string file = encodeLossy(image, side);
        if (file.size() <= limits.bytes) return file;
        // A file grows about as its area does.
        const double share = static_cast<double>(limits.bytes) / static_cast<double>(file.size());
        side = static_cast<int>(side * margin * std::sqrt(share));
    }
    return {};
}

std::string encodeWithin(const Image& image, ThumbnailLimits limits) {
    if (image.pixels().empty()) return {};
    if (longestSideOf(image) <= limits.longestSide) {
        if (std::string png = encodePng(image); png.size() <= limits.bytes) return png;
    }
    return encodeThumbnail(image, limits);
}

}  // namespace quadshot
