#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/fix/screens.h"
#include "core/import/atlas_folders.h"
#include "core/import/loader.h"
#include "core/platform/edited_files.h"

namespace quadshot {

/// This is one new auto atlas. It has been counted, but no picture has been compared.
struct AtlasCandidate {
    /// This is the real path of the .pac file.
    Path file;
    FileSplices splices;
    /// These are the real paths of the images that it packs.
    std::vector<Path> images;
    /// This says what it packs, and what that does to texture bytes.
    std::string words;
    /// These are tried if it is not kept.
    std::vector<AtlasCandidate> otherwise{};
};

/// This says how one screen uses images, by their real paths.
struct ImageUse {
    std::map<Path, double> bytes;
    /// This says how often nothing but a change from one image to the other begins a draw call.
    std::map<std::pair<Path, Path>, int> changes;
};

/// This says what one version of a screen does with images.
struct ScreenSurvey {
    ImageUse use{};
    /// A shader may read the coordinates of these images, and of those in the clips with these uuids.
    std::set<Path> shadedImages{};
    std::set<std::string> shadedClips{};
    bool opens = true;

    void keepShadedImagesOut(const Path& file, AtlasFolders& folders) const;
};

ScreenSurvey surveyScreen(const Path& file, Settings flags, Loader& loader);

/// Gives the auto atlases that save the most draw calls for their memory.
std::vector<AtlasCandidate> chooseAutoAtlases(std::span<const ImageUse> uses, AtlasFolders& folders);

}  // namespace quadshot
