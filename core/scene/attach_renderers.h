#pragma once

#include "core/scene/build_context.h"

namespace quadshot {

using ReplacedProps = std::map<const NodeDescription*, std::shared_ptr<const NodeProps>>;

/// Gives each node of a new tree its renderer, and the size and position that depend on it.
void attachRenderers(BuildContext& context, const ReplacedProps& replaced);

}  // namespace quadshot
