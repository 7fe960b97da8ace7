#pragma once

#include <unordered_map>

#include "core/assets/asset_store.h"
#include "core/base/json.h"

namespace quadshot::creator {

/// The size that a scene is designed for, and how it adapts to a frame of another.
struct Design {
    Vec2 size{960, 640};
    bool fitWidth = false;
    bool fitHeight = true;
};

struct Asset {
    Path file;
    /// The asset's entry in its .meta file: the whole of it, or one of its subMetas.
    Json meta;
};

/// A project folder, with all that its .meta files say.
struct Project {
    /// For prefabs, and for scenes with no Canvas.
    Design design;
    std::unordered_map<std::string, Asset> assets;
    /// By the id that scenes know them by.
    std::unordered_map<std::string, Path> scripts;

    /// The project that holds `scene`. It is indexed once for each store.
    static std::shared_ptr<const Project> around(const Path& scene, AssetStore& store, Diagnostics& diagnostics);
};

/// A script's uuid as a scene spells it: five hex digits, and then two base64 characters for every three.
std::string scriptId(std::string_view uuid);

}  // namespace quadshot::creator
