#pragma once

#include <cstdint>
#include <new>

#include <webp/encode.h>

#include "core/image/image.h"

namespace quadshot {

/// This is a copy of an image, in the form that libwebp's encoders take.
struct WebpPicture : WebPPicture {
    explicit WebpPicture(const Image& image) : WebPPicture{} {
        if (WebPPictureInit(this) == 0) throw std::bad_alloc();
        use_argb = 1;
        width = image.size().width;
        height = image.size().height;
        const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
        if (WebPPictureImportRGBA(this, pixels, width * static_cast<int>(sizeof(Color))) == 0) throw std::bad_alloc();
    }
    WebpPicture(const WebpPicture&) = delete;
    WebpPicture& operator=(const WebpPicture&) = delete;
    ~WebpPicture() { WebPPictureFree(this); }
};

}  // namespace quadshot
