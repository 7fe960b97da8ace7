#pragma once

#include "core/scene/build_context.h"

namespace quadshot {

using ReplacedProps = std::map<const NodeDescription*, std::shared_ptr<const NodeProps>>;

/// Gives each node of a new tree its renderer, and the size and position that depend on it.
void attachRenderers(BuildContext& context, const ReplacedProps& replaced);
/// For one node of a running tree, which has no renderer and inherits nothing that matters to its type.
void attachRenderer(Stage& stage, NodeId id, const ReplacedProps& replaced);

}  // namespace quadshot
