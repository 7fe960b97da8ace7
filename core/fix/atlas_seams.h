#pragma once

#include <set>

#include "core/fix/screens.h"
#include "core/fix/tile_comparer.h"

namespace quadshot {

/// Finds which of the `packed` images look different in the screen once they are on pages. A page repeats the edge of a
/// trimmed frame, where its own texture has transparent texels, and that shows if the sprite is scaled or turned. Paths
/// are real ones.
std::set<Path> findImagesWithSeams(const Case& which, const std::set<Path>& packed, Loader& before, Loader& after,
                                   TileComparer& comparer);

}  // namespace quadshot
