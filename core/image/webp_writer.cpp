#include "core/image/webp_writer.h"

#include <algorithm>
#include <cmath>
#include <new>

#include <fmt/format.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "core/base/diagnostics.h"
#include "core/image/webp_picture.h"

namespace quadshot {
namespace {

int toMilliseconds(double seconds) {
    return static_cast<int>(std::lround(seconds * 1000));
}

}  // namespace

WebpWriter::WebpWriter(Size size, double seconds) : encoder_(nullptr, WebPAnimEncoderDelete) {
    if (std::max(size.width, size.height) > WEBP_MAX_DIMENSION)
        throw InputError(fmt::format("a WebP file has at most {} pixels on a side, and the picture is {} x {}",
                                     WEBP_MAX_DIMENSION, size.width, size.height));
    // The format has 24 bits for the milliseconds of a frame, and one frame may stand for all.
    constexpr int maxSeconds = (1 << 24) / 1000;
    if (seconds > maxSeconds)
        throw InputError(
            fmt::format("a WebP file plays for at most {} seconds, and these frames take {:.0f}", maxSeconds, seconds));
    endMilliseconds_ = toMilliseconds(seconds);
    encoder_.reset(WebPAnimEncoderNew(size.width, size.height, nullptr));
    if (!encoder_) throw std::bad_alloc();
}

void WebpWriter::add(const Image& image, double startSeconds) {
    constexpr int shortestFrame = 11;
    const int start = toMilliseconds(startSeconds);
    if (start < nextMilliseconds_) return;
    nextMilliseconds_ = start + shortestFrame;

    constexpr int quickLevel = 1;
    WebPConfig config;
    WebpPicture picture(image);
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, quickLevel) == 0 ||
        WebPAnimEncoderAdd(encoder_.get(), &picture, start, &config) == 0)
        throw std::bad_alloc();
}

std::string WebpWriter::finish() {
    WebPData file{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> owner(&file, WebPDataClear);
    if (WebPAnimEncoderAdd(encoder_.get(), nullptr, std::max(endMilliseconds_, nextMilliseconds_), nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder_.get(), &file) == 0)
        throw std::bad_alloc();
    return {reinterpret_cast<const char*>(file.bytes), file.size};
}

std::string encodeWebp(const Image& image) {
    WebpWriter writer(image.size(), 0);
    writer.add(image, 0);
    return writer.finish();
}

}  // namespace quadshot
