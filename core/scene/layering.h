#pragma once

#include <span>

#include "core/scene/render_context.h"

namespace quadshot {

/// Queues what was held back below a layered root, layer by layer, and warns if that swaps two nodes that overlap.
void submitInLayers(RenderContext& context, NodeId root, std::span<const LayeredSubmission> held);

}  // namespace quadshot
