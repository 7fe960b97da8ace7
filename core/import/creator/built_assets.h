#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/import/creator/asset_index.h"

namespace quadshot::creator {

/// Adds all files below the folder but the .meta files, in no particular order.
void findFiles(const Path& folder, const AssetStore& store, std::vector<Path>& files);

/// Creator 3 keeps under "userData" what Creator 2 has at the top.
const Json& settingsIn(const Json& meta);

/// Gives the project's folder "assets", which holds the file.
Path assetsFolderOf(const Path& file, const AssetStore& store);

/// Knows which folders are asset bundles, all of whose assets a build has.
class Bundles {
public:
    explicit Bundles(const AssetStore& store) : store_(store) {}

    bool hold(const Path& file);
    bool isBundle(const Path& folder) const;

private:
    const AssetStore& store_;
    std::map<Path, bool> byFolder_;
};

/// Knows which assets a build has because others refer to them. It starts from every scene and from the bundles.
class BuiltAssets {
public:
    enum class Use : std::uint8_t { Built, ByUnusedPrefab, None };

    BuiltAssets(const Path& assets, const AssetStore& store);

    Use useOf(const std::string& uuid) const;

private:
    std::unordered_map<std::string, Use> uses_;
};

}  // namespace quadshot::creator
