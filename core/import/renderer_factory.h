#pragma once

#include "core/import/scene_description.h"

namespace quadshot {

/// Gives each node of a new tree its renderer, and the size and position that depend on it. `looks` replace the
/// described ones.
void outfitNodes(Director& director, const std::map<const NodeDescription*, Look>& looks);

}  // namespace quadshot
