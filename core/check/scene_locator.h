#pragma once

#include <set>

#include "core/check/suite.h"

namespace quadshot {

/// Finds out where a scene has gone that was renamed or moved.
class SceneLocator {
public:
    SceneLocator(const Suite& suite, Loader& loader);

    /// The entry path of the scene that has this identity now, in the suite or elsewhere in its project.
    /// Nothing if it is still `formerFile`, or is gone.
    std::optional<Path> findMoved(const std::string& identity, const Path& formerFile);

private:
    void searchProjectAround(const Path& file);

    Loader& loader_;
    std::map<std::string, Path> byIdentity_;
    std::set<Path> visitedFolders_;
};

}  // namespace quadshot
