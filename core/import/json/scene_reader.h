#pragma once

#include "core/assets/asset_store.h"
#include "core/scene/scene_description.h"

namespace quadshot {

/// Reads a document in the scene format. Its paths are relative to `reading.file`, and `size` overrides its own.
SceneDescription readScene(const Json& document, ParseContext& context, AssetStore& store,
                           std::optional<Size> size = {});

}  // namespace quadshot
