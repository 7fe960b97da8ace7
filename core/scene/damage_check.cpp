#include "core/scene/damage_check.h"

#include <cstddef>

namespace quadshot {

std::shared_ptr<const Bitmap> bitmapToCheck(const Texture& texture, const SceneDescription& scene,
                                            const AssetStore& store) {
    constexpr std::size_t largeImagePixels = 500'000;
    constexpr std::size_t pixelsKept = 14'000'000;
    if (texture.size.area() < largeImagePixels) return texture.bitmap;
    const auto source = scene.imageSources.find(&texture);
    if (source == scene.imageSources.end() || source->second.file.empty()) return texture.bitmap;
    std::size_t pixels = 0;
    for (const Texture& earlier : scene.textures) {
        pixels += earlier.size.area();
        if (&earlier == &texture) break;
    }
    if (pixels <= pixelsKept) return texture.bitmap;
    return std::make_shared<Bitmap>([image = ImageAsset::fromFile(store.sharedFiles(), source->second.file)] {
        ImageAsset(image).bitmap({})->top();
        return Image();
    });
}

}  // namespace quadshot
