#pragma once

#include <functional>
#include <string>
#include <unordered_set>

#include "core/import/loader.h"

namespace quadshot {

/// Calls `visit` for each file below the folder that an importer takes, without reading any.
void forEachSceneFile(const Path& folder, const Loader& loader, const std::function<void(const Path&)>& visit);
/// The same, but it does not look at the files whose entry paths are in `passedOver`.
void forEachSceneFile(const Path& folder, const Loader& loader, const std::unordered_set<std::string>& passedOver,
                      const std::function<void(const Path&)>& visit);

/// Throws if a link takes the path out of the asset root, whatever is or is not there.
void refuseLinkedOutOfRoot(const Path& path, const Loader& loader);

/// Null if the file's quadshot.json cannot be read.
std::shared_ptr<const Config> findConfig(const Path& file, Loader& loader);

}  // namespace quadshot
