#pragma once

#include "core/import/creator/asset_index.h"
#include "core/ui/components.h"

namespace quadshot::creator2 {

/// A folder that holds project.json and assets.
struct Project {
    creator::AssetIndex assets;
    ui::DesignResolution design;
    Path folder;

    static bool isAt(const FileSystem& files, const Path& folder);
    /// The project that holds `scene`. It is indexed once for each store.
    static std::shared_ptr<const Project> around(const Path& scene, AssetStore& store, Diagnostics& diagnostics);
};

}  // namespace quadshot::creator2
