#pragma once

#include <vector>

#include "core/analysis/proposal.h"

namespace quadshot {

/// Takes the edit from each part that a script decides, as the game would undo it. A proposal that has both kinds of
/// part becomes two: what the editor can do, and the whole.
std::vector<Proposal> withScriptedPartsApart(std::vector<Proposal> proposals, const LoadedScene& scene);

}  // namespace quadshot
