#include "core/image/thumbnail.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <new>

#include <webp/encode.h>

#include "core/image/encode.h"
#include "core/image/jpeg_writer.h"
#include "core/image/reduce.h"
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

/// Encodes an eighth of the rows, so that a file that is far too large is never made.
std::size_t estimateJpegBytes(const Image& image, int quality) {
    constexpr int rowsOfBlock = 16;
    constexpr int period = 8 * rowsOfBlock;
    const auto [width, height] = image.size();
    if (height < 2 * period) return 0;
    Image sample = Image::unfilled({width, height / period * rowsOfBlock});
    for (int y = 0; y < sample.size().height; ++y)
        std::ranges::copy(image.row(y / rowsOfBlock * period + period / 2 + y % rowsOfBlock), sample.row(y).begin());
    constexpr std::size_t bytesOfTables = 600;
    const std::size_t bytes = std::max(encodeJpeg(sample, quality).size(), bytesOfTables) - bytesOfTables;
    return bytes * static_cast<std::size_t>(height) / static_cast<std::size_t>(sample.size().height);
}

/// The image is no longer than the limits allow.
std::string encodeInBytes(const Image& image, std::size_t bytes) {
    // Game art seldom packs tighter than this, so a PNG of more pixels would be made in vain.
    constexpr std::size_t pixelsPerByte = 2;
    if (image.size().area() / pixelsPerByte <= bytes) {
        if (std::string png = encodePng(image); png.size() <= bytes) return png;
    }
    // Below this, the tables of a JPEG file leave little room for its pixels.
    constexpr std::size_t fewBytes = 8'000;
    if (bytes < fewBytes || !isOpaque(image)) return encodeThumbnail(image, {longestSideOf(image), bytes});

    constexpr int quality = 70;
    constexpr std::size_t fewestPixelsPerJpegByte = 5;
    std::size_t needed = image.size().area() / fewestPixelsPerJpegByte > bytes ? estimateJpegBytes(image, quality) : 0;
    if (needed <= bytes) {
        std::string jpeg = encodeJpeg(image, quality);
        needed = jpeg.size();
        if (needed <= bytes) return jpeg;
    }
    // Text stays easier to read at a lower quality than at half the size.
    constexpr int lowQuality = 35;
    if (needed / 3 * 2 <= bytes) {
        if (std::string jpeg = encodeJpeg(image, lowQuality); jpeg.size() <= bytes) return jpeg;
    }
    return encodeInBytes(shrunk(image, 2), bytes);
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
    const int factor = (longestSideOf(image) - 1) / limits.longestSide + 1;
    return factor == 1 ? encodeInBytes(image, limits.bytes) : encodeInBytes(shrunk(image, factor), limits.bytes);
}

}  // namespace quadshot
