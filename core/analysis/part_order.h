#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/analysis/drawn_spans.h"

namespace quadshot {

struct PartOrder {
    static PartOrder unchanged(std::size_t count);

    std::vector<std::size_t> indices;
    /// It has this many batches fewer than the order that was given.
    std::size_t saving = 0;
};

/// Finds an order of drawing with few batches, in which any two parts that `couldMeet` keep theirs.
PartOrder orderParts(std::span<const DrawnSpan> parts, const std::function<bool(std::size_t, std::size_t)>& couldMeet);

}  // namespace quadshot
