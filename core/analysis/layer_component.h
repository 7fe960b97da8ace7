#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/proposal.h"

namespace quadshot {

/// Says for each node whether our component is on it, above it or below it. One inside another does nothing.
std::vector<bool> findLayeredNodes(const LoadedScene& scene, const NodeTree& tree);

bool mayHoldLayerComponent(const LoadedScene& scene, NodeId list);

/// Proposes our own component for a list. `orders` has the nodes after the first pass, each with its pass, in the
/// order of the passes. It gives nothing where the component cannot work.
std::optional<Proposal> proposeLayerComponent(const LoadedScene& scene, const NodeTree& tree, NodeId list,
                                              std::span<const std::pair<NodeId, int>> orders);

}  // namespace quadshot
