#pragma once

#include <string>
#include <vector>

#include "core/check/results.h"
#include "core/import/loader.h"

namespace quadshot {

/// For each cluster of changed pixels, it has the nodes that are drawn there. Those that fit it best come first.
using NodesByCluster = std::vector<std::vector<NodeId>>;

/// `difference` is from paintDifference(), for the frame that the scene is at.
NodesByCluster findDrawnThere(const Image& difference, const LoadedScene& scene);

/// Gives Pictures::drawnThere.
std::vector<std::vector<std::string>> nameDrawnThere(const NodesByCluster& clusters, const LoadedScene& scene);

/// Gives Pictures::drawnThere from both versions, as a node that moved or went is in one place only in the earlier one.
std::vector<std::vector<std::string>> nameDrawnThere(const Image& difference, const LoadedScene& before,
                                                     const LoadedScene& now);

/// Adds one line to the finding, which names the best node of each cluster before the second best of any.
void addDrawnThere(const std::vector<std::vector<std::string>>& clusters, Finding& finding);

}  // namespace quadshot
