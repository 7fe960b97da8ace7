#pragma once

#include "core/import/creator/asset_index.h"
#include "core/import/creator/engine_features.h"
#include "core/ui/components.h"

namespace quadshot::creator2 {

/// This is a folder that holds project.json and assets.
struct Project {
    creator::AssetIndex assets;
    ui::DesignResolution design;
    Path folder;
    /// Early editors did not save their version.
    std::optional<creator::Release> release{};
    Json settings{};
    bool hasSettingsFolder = false;

    /// `opened` has the entries of one of its scenes or prefabs, whose form tells Creator 1 where no version is saved.
    EngineFeatures featuresFor(const Json& opened, AssetStore& store) const;

    static bool isAt(const FileSystem& files, const Path& folder);
    /// Gives the project that holds `scene`. It is indexed once for each store.
    static std::shared_ptr<const Project> around(const Path& scene, AssetStore& store, Diagnostics& diagnostics);
};

}  // namespace quadshot::creator2
