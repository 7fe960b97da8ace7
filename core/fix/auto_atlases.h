#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/fix/screens.h"
#include "core/import/atlas_folders.h"
#include "core/import/loader.h"
#include "core/platform/edited_files.h"

namespace quadshot {

/// One new auto atlas. It has been counted, but no picture has been compared.
struct AtlasCandidate {
    /// The real path of the .pac file.
    Path file;
    FileSplices splices;
    /// The real paths of the images that it packs.
    std::vector<Path> images;
    /// What it packs, and what that does to texture bytes.
    std::string words;
    /// What to try if it is not kept.
    std::vector<AtlasCandidate> otherwise{};
};

/// How one screen uses images, by their real paths.
struct ImageUse {
    std::map<Path, double> bytes;
    /// How often nothing but a change from one image to the other begins a draw call.
    std::map<std::pair<Path, Path>, int> changes;
};

/// Gives one result for each screen, and keeps out of `folders` every image whose coordinates a shader may read.
std::vector<ImageUse> surveyImages(std::span<const Screen> screens, Loader& loader, AtlasFolders& folders);

/// The auto atlases that save the most draw calls for their memory.
std::vector<AtlasCandidate> chooseAutoAtlases(std::span<const ImageUse> uses, AtlasFolders& folders);

}  // namespace quadshot
