#pragma once

#include <vector>

#include "core/analysis/guards.h"
#include "core/analysis/proposal.h"

namespace quadshot {

/// Gives all that is worth trying on the scene's current frame.
std::vector<Proposal> propose(const LoadedScene& scene, const Guards& guards);

}  // namespace quadshot
