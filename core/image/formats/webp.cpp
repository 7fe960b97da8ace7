#include <webp/decode.h>

#include "core/base/diagnostics.h"
#include "core/image/formats/format.h"

namespace quadshot::formats {
namespace {

bool looksLikeWebp(std::string_view start) {
    return start.starts_with("RIFF") && start.size() >= 12 && start.substr(8).starts_with("WEBP");
}

ImageHeader readWebpHeader(std::istream& stream) {
    const std::string start = readBytes(stream, startBytes);
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(reinterpret_cast<const std::uint8_t*>(start.data()), start.size(), &features) != VP8_STATUS_OK)
        refuseHeader();
    if (features.has_animation != 0) throw InputError("an animated WebP is not read; save one frame of it");
    return {.size = {features.width, features.height},
            .alpha = features.has_alpha != 0 ? Alpha::StraightUntilLoaded : Alpha::None};
}

Image decodeWebp(std::string_view bytes, const ImageHeader& header) {
    Image image(header.size);
    const std::uint8_t* decoded =
        WebPDecodeRGBAInto(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                           reinterpret_cast<std::uint8_t*>(image.pixels().data()), image.pixels().size_bytes(),
                           header.size.width * static_cast<int>(sizeof(Color)));
    if (decoded == nullptr) refusePixels("its WebP data is wrong or cut short");
    return image;
}

}  // namespace

const Format webp{
    .recognizes = looksLikeWebp, .readHeader = readWebpHeader, .decode = decodeWebp, .hasHeaderInStart = true};

}  // namespace quadshot::formats
