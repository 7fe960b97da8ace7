#include <string>

#include <android/ETC1/etc1.h>

#include "core/base/invariant.h"
#include "core/image/formats/gpu_texture.h"
#include "core/platform/shared_library.h"

namespace quadshot::formats {

Image decodeEtc1(std::string_view data, Size size, Size /*block*/) {
    // Debian keeps this library in a folder of its own, which a linked program would search at every start.
    const auto decode = QUADSHOT_FIND(SharedLibrary(QUADSHOT_ETC1_LIBRARY), etc1_decode_image);
    constexpr etc1_uint32 pixelBytes = 3;
    const auto width = static_cast<etc1_uint32>(size.width);
    std::string pixels(size.area() * pixelBytes, '\0');
    const int status =
        decode(reinterpret_cast<const etc1_byte*>(data.data()), reinterpret_cast<etc1_byte*>(pixels.data()), width,
               static_cast<etc1_uint32>(size.height), pixelBytes, width * pixelBytes);
    QUADSHOT_ASSERT(status == 0);
    return unpackPixels(pixels, size, PixelFormat::Rgb888);
}

}  // namespace quadshot::formats
