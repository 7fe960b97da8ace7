#pragma once

#include <set>
#include <span>

#include "core/import/creator/asset_index.h"

namespace quadshot::creator {

/// Gives the files of the assets that a saved file refers to.
std::set<Path> filesReferredToBy(const Path& file, const AssetIndex& index, const AssetStore& store);

/// Gives the images and sheets that are used as whole textures: by a property, by a tile map, or through a frame that a
/// script can reach whose source works with textures or materials. On a page, those users would see something else.
std::set<Path> findHeldTextures(std::span<const Path> files, const AssetIndex& index, const AssetStore& store);

/// Tells whether a script may load an image by name as something other than a sprite frame.
bool scriptsMayLoadTextures(std::span<const Path> files, const AssetStore& store);

}  // namespace quadshot::creator
