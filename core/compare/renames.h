#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "core/import/loader.h"
#include "core/platform/earlier_files.h"

namespace quadshot {

/// What opens each version's scenes.
struct Versions {
    Versions(std::shared_ptr<const EarlierFiles> files, const std::optional<Path>& assetRoot);

    std::shared_ptr<const EarlierFiles> earlier;
    Loader before;
    /// Its files are watched.
    Loader now;
};

/// For each of the scenes `now`, the file that it was: the one with its editor's identity, or at its path, or most like
/// it. That is one of `before`, or a file that has gone from elsewhere. All are entry paths.
std::map<Path, Path> findEarlierFiles(std::set<Path> now, std::set<Path> before, const Versions& versions);

}  // namespace quadshot
