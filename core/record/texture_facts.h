#pragma once

#include "core/record/live_tree.h"

namespace quadshot::record {

/// Gives the state the keys that say which texture each image is drawn from, wherever the usual rules would be wrong.
void describeTextures(const Dump& dump, const LiveTree& live, LiveAssets& assets, ProjectView& project, Json& state);

}  // namespace quadshot::record
