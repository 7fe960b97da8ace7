#pragma once

#include <string>
#include <vector>

#include "core/check/folded_lines.h"
#include "core/compare/outline.h"

namespace quadshot {

struct OutlineChanges {
    /// The lines are in the order of the tree: "/Canvas/shop/buy moved by (0, -300)". The same change in the rows of a
    /// list is one line.
    std::vector<std::string> lines;
    /// This is the place of the first node that changed, in the later version.
    SourceLocation location;
    /// It has what the lines leave out.
    FoldedLines folded;
};

/// Compares two versions of a scene, each with the loader that opened it.
OutlineChanges describeSceneChanges(const LoadedScene& before, Loader& loaderBefore, const LoadedScene& now,
                                    Loader& loaderNow);

}  // namespace quadshot
