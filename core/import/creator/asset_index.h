#pragma once

#include <unordered_map>

#include "core/assets/asset_store.h"
#include "core/base/json.h"

namespace quadshot::creator {

struct Asset {
    Path file;
    /// The asset's entry in its .meta file: the whole of it, or one of its subMetas.
    Json meta;
    /// Why the .meta cannot be read, if it cannot. The uuid was then found in its text.
    std::string fault{};
    /// Another file with the same uuid.
    Path twin{};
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
    void addAsset(const std::string& uuid, Asset asset);
    void addDamaged(const Path& file, std::string_view text, const InputError& error);

    std::unordered_map<std::string, Asset> assets_;
    std::unordered_map<std::string, Path> scripts_;
};

/// The nearest folder above the file that holds `marker` and assets. Repositories often leave the marker out, so
/// failing that, the one that holds the file's own assets folder.
std::optional<Path> findProjectFolder(const FileSystem& files, const Path& file, std::string_view marker);

/// Null, with a warning, if the file cannot be read.
Json readOrWarn(const Path& path, const AssetStore& store, Diagnostics& diagnostics);

/// From the .meta beside the file. Empty if there is none, or it cannot be read.
std::string uuidOf(const Path& file, const AssetStore& store);

/// A script's uuid as a scene spells it: five hex digits, and then two base64 characters for every three.
std::string scriptId(std::string_view uuid);

}  // namespace quadshot::creator
