#pragma once

#include <map>

#include "core/assets/asset_store.h"
#include "core/base/json.h"

/// Creator 2.x files are opened by writing them in the scene format, so that `convert` and `render` cannot disagree.
namespace quadshot::creator {

struct Document {
    Path file;
    Json entries;
};

struct Options {
    /// The design resolution if absent.
    std::optional<Size> size;
    bool dynamicAtlas = true;
    std::vector<std::string> layeredPaths;
    /// The written scene's names are relative to this.
    Path folder;
    /// A script's file name or id, and the class that it extends.
    std::map<std::string, std::string> scripts;
};

/// The scene at rest: after Widgets, Layouts and the like have run, and with no script.
Json convert(Document document, const Options& options, AssetStore& store, Diagnostics& diagnostics);

/// For a file that a Creator other than 1.x or 2.x saved.
[[noreturn]] void refuseOtherVersion(const Path& file);

bool isProjectFolder(const FileSystem& files, const Path& folder);

}  // namespace quadshot::creator
