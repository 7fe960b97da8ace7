#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "core/analysis/drawn_spans.h"

namespace quadshot {

/// Splits the rows of a list into passes. A pass ends wherever a batch ends in some row, so each row keeps its own
/// order. A *place* is a position in a row, and places are numbered in the order of drawing.
class RowPasses {
public:
    RowPasses(const NodeTree& tree, std::span<const DrawnSpan> spans, NodeId list);

    NodeId list() const { return list_; }
    /// Gives the nodes after the first pass, each with its pass from 1. They include those that draw nothing now.
    std::vector<std::pair<NodeId, int>> orders() const;
    int count() const { return static_cast<int>(starts_.size()) + 1; }

    std::size_t placeOf(NodeId id) const { return places_[id - list_]; }
    /// Gives the places at which a pass starts, in rising order.
    const std::vector<std::size_t>& starts() const { return starts_; }
    void setStarts(std::vector<std::size_t> starts) { starts_ = std::move(starts); }

private:
    NodeId list_;
    /// It has the list's own node and all below it.
    std::vector<std::size_t> places_;
    std::vector<std::size_t> starts_;
};

/// Gives the few lists and panels whose passes save most, with no pass that would swap two nodes that could overlap.
/// None is inside another, or is a node that `isTaken`.
std::vector<RowPasses> findSafePasses(const LoadedScene& scene, const NodeTree& tree, std::span<const DrawnSpan> spans,
                                      const Guards& guards, const std::vector<bool>& isTaken);

}  // namespace quadshot
