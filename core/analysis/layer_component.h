#pragma once

#include <optional>
#include <span>
#include <utility>

#include "core/analysis/proposal.h"

namespace quadshot {

/// Proposes our own component for a list. `orders` has the nodes after the first pass, each with its pass, in the
/// order of the passes. It gives nothing where the component cannot work, or where the list has one already.
std::optional<Proposal> proposeLayerComponent(const LoadedScene& scene, const NodeTree& tree, NodeId list,
                                              std::span<const std::pair<NodeId, int>> orders);

}  // namespace quadshot
