#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// Warns if the current frame of an editor's scene shows nothing. With its picture, one flat colour counts as nothing.
void warnIfBlank(const LoadedScene& scene, const Image* picture = nullptr);

/// For each node of the tree, whether it draws something inside the current frame, even if it is then covered.
std::vector<bool> findNodesInFrame(const LoadedScene& scene);

}  // namespace quadshot
