#pragma once

#include "core/draw/engines/engine_features.h"
#include "core/import/creator/asset_index.h"
#include "core/ui/components.h"

namespace quadshot::creator3 {

/// This is a folder that holds package.json and assets.
struct Project {
    static constexpr const char* engineSettings = "settings/v2/packages/engine.json";

    creator::AssetIndex assets;
    Path folder{};
    EngineFeatures features{};
    bool hasSettingsFolder = false;
    ui::DesignResolution design{};
    /// These come from the engine's macros, where the project sets them.
    std::optional<int> vertexBufferSize{};
    std::optional<bool> dynamicAtlas{};
    /// This maps each sorting layer's id to its place in the drawing order.
    std::map<int, int> sortingLayers{};

    /// Gives the project's own assets folder and those of its extensions, or none if the folder is no such project.
    static std::vector<Path> assetFolders(const FileSystem& files, const Path& folder);
    /// Tells whether the project around a file is one of Creator 3. With none around it, the file's meta tells.
    static bool holds(const FileSystem& files, const Path& file);
    /// Gives the project that holds `scene`. It is indexed once for each store.
    static std::shared_ptr<const Project> around(const Path& scene, AssetStore& store, Diagnostics& diagnostics);
};

}  // namespace quadshot::creator3
