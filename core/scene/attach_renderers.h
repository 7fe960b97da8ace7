#pragma once

#include "core/scene/scene_description.h"

namespace quadshot {

/// Gives each node of a new tree its renderer, and the size and position that depend on it. `replacedProps` replace the
/// described ones.
void attachRenderers(Director& director, const std::map<const NodeDescription*, NodeProps>& replacedProps);

}  // namespace quadshot
