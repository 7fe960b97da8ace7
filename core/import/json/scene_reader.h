#pragma once

#include "core/assets/asset_store.h"
#include "core/import/settings.h"
#include "core/scene/scene_description.h"

namespace quadshot {

struct ImportedScene {
    SceneDescription description;
    /// What the file itself says.
    Settings settings;
};

/// Reads a document in the scene format. Its paths are relative to `reading.file`, and `size` overrides its own.
ImportedScene readScene(const Json& document, ParseContext& context, AssetStore& store, std::optional<Size> size = {});

}  // namespace quadshot
