#pragma once

#include <memory>

#include "core/assets/asset_store.h"
#include "core/scene/scene_description.h"

namespace quadshot {

/// Gives the bitmap to make in order to find out whether the texture's file is damaged. It is mostly the texture's own.
/// A scene with many large images shows few of them, so there it is one that keeps no pixels.
std::shared_ptr<const Bitmap> bitmapToCheck(const Texture& texture, const SceneDescription& scene,
                                            const AssetStore& store);

}  // namespace quadshot
