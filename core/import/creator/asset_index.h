#pragma once

#include <unordered_map>

#include "core/assets/asset_store.h"
#include "core/base/json.h"

namespace quadshot::creator {

struct Asset {
    Path file;
    /// The asset's entry in its .meta file: the whole of it, or one of its subMetas.
    Json meta;
};

/// All that a project's .meta files say.
class AssetIndex {
public:
    /// Takes in every .meta below the folder.
    void add(const Path& folder, const AssetStore& store, Diagnostics& diagnostics);

    /// Null if no asset has the uuid.
    const Asset* find(const std::string& uuid) const;
    /// The file name of the script that scenes know by this id, or the id itself if the project lacks it.
    std::string scriptName(const std::string& id) const;

private:
    void addMeta(const Path& file, Json meta);

    std::unordered_map<std::string, Asset> assets_;
    std::unordered_map<std::string, Path> scripts_;
};

/// Null, with a warning, if the file cannot be read: one that has a merge conflict should not close every scene.
Json readOrWarn(const Path& path, const AssetStore& store, Diagnostics& diagnostics);

/// A script's uuid as a scene spells it: five hex digits, and then two base64 characters for every three.
std::string scriptId(std::string_view uuid);

}  // namespace quadshot::creator
