#include <algorithm>
#include <memory>

#ifndef QUADSHOT_WITHOUT_ASTC
#include <astcenc.h>
#endif

#include "core/image/formats/gpu_texture.h"

namespace quadshot::formats {
namespace {

GpuTexture describeAstc(std::string_view start) {
    constexpr std::size_t headerBytes = 16;
    const Numbers numbers{start};
    if (numbers.at(6, 1) > 1 || numbers.at(13, 3) > 1) refuseLayers();
    const Size block = numbers.sizeAt(4, 5, 1);
    if (std::ranges::find(codecs::astcBlocks, block) == codecs::astcBlocks.end()) refuseHeader();
    return {.size = numbers.sizeAt(7, 10, 3), .encoding = codecs::astc(block), .dataOffset = headerBytes};
}

}  // namespace

#ifdef QUADSHOT_WITHOUT_ASTC
Image decodeAstc(std::string_view /*data*/, Size /*size*/, Size /*block*/) {
    throw EnvironmentError(
        "this build of quadshot can count an ASTC image but cannot draw it; use the build for Linux");
}
#else
Image decodeAstc(std::string_view data, Size size, Size block) {
    const auto requireAstcSuccess = [](astcenc_error status) {
        if (status != ASTCENC_SUCCESS) refusePixels(astcenc_get_error_string(status));
    };
    astcenc_config config{};
    requireAstcSuccess(astcenc_config_init(ASTCENC_PRF_LDR, static_cast<unsigned>(block.width),
                                           static_cast<unsigned>(block.height), 1, ASTCENC_PRE_FASTEST,
                                           ASTCENC_FLG_DECOMPRESS_ONLY, &config));
    astcenc_context* context = nullptr;
    requireAstcSuccess(astcenc_context_alloc(&config, 1, &context));
    const std::unique_ptr<astcenc_context, void (*)(astcenc_context*)> cleanup(context, astcenc_context_free);

    Image image(size);
    void* pixels = image.pixels().data();
    astcenc_image target{.dim_x = static_cast<unsigned>(size.width),
                         .dim_y = static_cast<unsigned>(size.height),
                         .dim_z = 1,
                         .data_type = ASTCENC_TYPE_U8,
                         .data = &pixels};
    const astcenc_swizzle order{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
    requireAstcSuccess(astcenc_decompress_image(context, reinterpret_cast<const std::uint8_t*>(data.data()),
                                                data.size(), &target, &order, 0));
    return image;
}
#endif

const Format astc =
    containerFormat<describeAstc>([](std::string_view start) { return start.starts_with("\x13\xAB\xA1\x5C"); });

}  // namespace quadshot::formats
