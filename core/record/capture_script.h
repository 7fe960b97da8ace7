#pragma once

#include <optional>
#include <string>

#include "core/assets/asset_store.h"

namespace quadshot {

/// Gives the script that defines `__quadshot` in a game's page. It knows the project's assets, so that it takes the
/// pixels only of images that the project lacks. With no project, it takes those of every image.
std::string captureScript(const std::optional<Path>& project, AssetStore& store);

}  // namespace quadshot
