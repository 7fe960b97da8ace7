#pragma once

#include "core/scene/build_context.h"

namespace quadshot {

using ReplacedProps = std::map<const NodeDescription*, std::shared_ptr<const NodeProps>>;

/// A renderer points into what its factory owns, so the factory outlives it.
struct OwnedRenderer {
    std::unique_ptr<RendererFactory> factory{};
    std::unique_ptr<Renderer> renderer{};
};

/// Gives each node of a new tree its renderer, and the size and position that depend on it.
void attachRenderers(BuildContext& context, const ReplacedProps& replaced);
/// Gives one node of a running tree its renderer. The node must have none, and inherit nothing that matters to its
/// type.
OwnedRenderer attachRenderer(Stage& stage, NodeId id, const ReplacedProps& replaced);

}  // namespace quadshot
