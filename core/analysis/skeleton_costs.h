#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/proposals.h"
#include "core/draw/reasons.h"

namespace quadshot {

/// What in a skeleton or an armature is the reason that `after` cannot join `before`. Nothing if it is none of theirs.
std::optional<std::string> describeSkeletonBreak(const NodeTree& tree, Reason reason, const Command& before,
                                                 const Command& after);

/// Turning batching on, fewer pages, and fewer blend modes. "{}" in a proposal's text stands for its nodes.
std::vector<Proposal> proposeForSkeletons(const LoadedScene& scene);

}  // namespace quadshot
