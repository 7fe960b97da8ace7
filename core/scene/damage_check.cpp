#include "core/scene/damage_check.h"

#include <cstddef>

namespace quadshot {
namespace {

bool isWorthKeeping(const Texture& texture, const SceneDescription& scene) {
    constexpr std::size_t pixelsKept = 14'000'000;
    constexpr std::size_t largeImagePixels = 500'000;
    if (texture.size.area() < largeImagePixels) return true;
    std::size_t pixels = 0;
    for (const Texture& earlier : scene.textures) {
        pixels += earlier.size.area();
        if (&earlier == &texture) break;
    }
    return pixels <= pixelsKept;
}

}  // namespace

std::shared_ptr<const Bitmap> bitmapToCheck(const Texture& texture, const SceneDescription& scene,
                                            const AssetStore& store) {
    const auto source = scene.imageSources.find(&texture);
    if (source == scene.imageSources.end() || source->second.file.empty()) return texture.bitmap;
    // Shared images are for a run over many scenes, which paints few of them.
    if (!store.media && isWorthKeeping(texture, scene)) return texture.bitmap;
    return std::make_shared<Bitmap>([image = ImageAsset::fromFile(store.sharedFiles(), source->second.file)] {
        ImageAsset(image).bitmap({})->top();
        return Image();
    });
}

}  // namespace quadshot
