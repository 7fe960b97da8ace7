#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

namespace quadshot::creator {

/// This is what the .meta of a new auto atlas says.
struct AtlasSettings {
    int side = 1024;
    bool isNearest = false;
    bool premultiplied = false;
    /// In a bundle, a build keeps the images beside the pages, for scripts that load them by name.
    bool keepsImages = false;
};

struct AtlasFiles {
    std::string name;
    std::string text;
    Json meta;
};

/// Makes the files as the editor that wrote `imageMeta` would. The uuid is made from `seed`, so that two runs agree.
AtlasFiles makeAtlasFiles(const Json& imageMeta, std::string_view seed, const AtlasSettings& settings);

}  // namespace quadshot::creator
