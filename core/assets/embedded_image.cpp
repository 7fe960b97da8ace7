#include "core/assets/embedded_image.h"

#include "core/base/encoding.h"

namespace quadshot {

std::string EmbeddedImage::unpack() const {
    const std::string bytes = fromBase64(base64);
    if (bytes.starts_with("\x1F\x8B")) return inflate(bytes, Compression::Gzip, location);
    return bytes.starts_with('x') ? inflate(bytes, Compression::Zlib, location) : bytes;
}

}  // namespace quadshot
