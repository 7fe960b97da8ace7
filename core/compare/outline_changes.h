#pragma once

#include <string>
#include <vector>

#include "core/compare/outline.h"

namespace quadshot {

struct OutlineChanges {
    /// In the order of the tree: "/Canvas/shop/buy moved by (0, -300)". The same change in the rows of a list is one
    /// line.
    std::vector<std::string> lines;
    /// Of the first node that changed, in the later version.
    SourceLocation location;
};

/// For two versions of a scene, each with the files that it was read from.
OutlineChanges describeSceneChanges(const LoadedScene& before, const FileSystem& filesBefore, const LoadedScene& now,
                                    const FileSystem& filesNow);

}  // namespace quadshot
