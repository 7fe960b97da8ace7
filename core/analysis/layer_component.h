#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/analysis/drawn_spans.h"
#include "core/analysis/proposal.h"

namespace quadshot {

// These propose our own component, the script QuadshotLayers. Each id is that of a node of the built tree.

bool mayHoldLayerComponent(const LoadedScene& scene, NodeId id);

/// Tells whether the node has rows that are alike, to which a script may add more.
bool isFilledList(const LoadedScene& scene, const Guards& guards, NodeId id);
/// Tells whether the node may hold the component, and most of its many children are alike.
bool isBoard(const LoadedScene& scene, NodeId id);

/// It gives nothing for a node whose children are not rows.
std::vector<Proposal> proposeRowPasses(const LoadedScene& scene, const NodeTree& tree, std::span<const DrawnSpan> spans,
                                       const Guards& guards, NodeId list);

struct PanelPasses {
    NodeId panel = noNode;
    Passes passes{};
    std::size_t count = 0;
    std::size_t saving = 0;
};

Proposal proposePanelPasses(const LoadedScene& scene, PanelPasses panel);

}  // namespace quadshot
