#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/assets/asset_store.h"
#include "core/import/creator/asset_index.h"
#include "core/ui/assets.h"

namespace quadshot::creator {

bool isImageFile(const Path& file);
/// Tells whether it is an image or a sheet.
bool isPackedByAtlases(const Path& file);

/// Packs the folders that have a .pac file, as a build of Creator 2 or 3 does. Each is packed when it is first needed.
class AutoAtlases {
public:
    using Frames = decltype(ui::ImageAsset::packedFrames);

    AutoAtlases(const AssetIndex& index, AssetStore& store) : index_(index), store_(store) {}

    /// It gives none if no atlas takes a frame of the image. An atlas with a damaged .meta takes none, and is a
    /// problem.
    Frames framesOf(const Asset& image, std::optional<ui::Problem>& problem);
    /// Gives the nearest atlas above the file, or null.
    const Path* atlasOver(const Path& file);
    /// Gives the frames of each image, by its uuid, in an atlas of these files. The atlas need not exist.
    std::unordered_map<std::string, Frames> pack(const Path& atlas, const Json& meta, std::span<const Path> files);

private:
    std::vector<Path> filesPackedBy(const Path& atlas);

    const AssetIndex& index_;
    AssetStore& store_;
    /// The key is the atlas's folder.
    std::optional<std::map<Path, Path>> atlases_;
};

}  // namespace quadshot::creator
