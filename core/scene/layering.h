#pragma once

#include "core/scene/visit.h"

namespace quadshot {

/// Queues what was held back below a layered root, layer by layer, and warns if that swaps two nodes that overlap.
void submitInLayers(Visit& visit, NodeId root);

}  // namespace quadshot
