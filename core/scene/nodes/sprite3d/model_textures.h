#pragma once

#include <vector>

#include "core/assets/model.h"
#include "core/scene/scene_assets.h"

namespace quadshot {

/// The texture that each mesh's material names, or null. What is missing is a warning, as the engine draws without it.
std::vector<const Texture*> materialTextures(const Model& model, const Path& file, SceneAssets& assets);

}  // namespace quadshot
