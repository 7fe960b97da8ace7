#pragma once

#include <span>
#include <vector>

#include "core/analysis/layer_component.h"

namespace quadshot {

/// Gives the few panels of a saved scene or prefab whose passes save most. No pass swaps two parts that could overlap.
std::vector<PanelPasses> findPanelPasses(const LoadedScene& scene, const NodeTree& tree,
                                         std::span<const DrawnSpan> spans, const Guards& guards);

}  // namespace quadshot
