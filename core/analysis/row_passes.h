#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/drawn_spans.h"

namespace quadshot {

/// Splits the rows of a list into passes. A pass ends wherever a batch ends in some row, so each row keeps its own
/// order. A *place* is a position in a row, and places are numbered in the order of drawing.
class RowPasses {
public:
    /// What is inside a Mask can have passes of its own, or be one part with it.
    enum class Masks : std::uint8_t { Split, Whole };

    /// See isNameOfRow() for `rowNames`.
    RowPasses(const NodeTree& tree, std::span<const DrawnSpan> spans, NodeId list, Masks masks,
              std::string_view rowNames = {});

    /// Gives the nodes after the first pass, each with its pass from 1. They include those that draw nothing now.
    std::vector<std::pair<NodeId, int>> orders() const;
    int count() const { return static_cast<int>(starts_.size()) + 1; }

private:
    std::size_t placeOf(NodeId id) const { return places_[id - list_]; }

    NodeId list_;
    /// It has the list's own node and all below it.
    std::vector<std::size_t> places_;
    /// These are the places at which a pass starts, in rising order.
    std::vector<std::size_t> starts_;
};

}  // namespace quadshot
