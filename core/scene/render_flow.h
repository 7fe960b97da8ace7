#pragma once

#include "core/scene/render_context.h"

namespace quadshot {

/// Walks a subtree in drawing order: updates what is dirty, and submits its commands for the current camera.
void walkAndRender(RenderContext& context, NodeId root);

/// Updates a dirty node and what inherits from it, and submits nothing.
void walkAndUpdate(RenderContext& context, NodeId root);

}  // namespace quadshot
