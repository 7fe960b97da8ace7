#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/geometry.h"

namespace quadshot {

/// Keeps the highest value painted on each pixel, in a quadtree that splits only where values differ. A call's mean
/// cost is bounded by its box's outline, however many boxes were painted before.
class CoverageIndex {
public:
    explicit CoverageIndex(Size size);

    /// Gives the highest value in the box, or `atLeast` if that is higher.
    std::uint32_t highest(const PixelBox& box, std::uint32_t atLeast = 0) const;
    /// Raises every pixel in the box to `value`.
    void raise(const PixelBox& box, std::uint32_t value);

private:
    struct Cell {
        /// No pixel of the cell is lower, and none higher.
        std::uint32_t floor = 0;
        std::uint32_t peak = 0;
        /// This is the first of four children, or 0 if the cell is not split.
        std::uint32_t children = 0;
    };

    void findHighest(std::uint32_t index, const PixelBox& area, const PixelBox& box, std::uint32_t& best) const;
    void raise(std::uint32_t index, const PixelBox& area, const PixelBox& box, std::uint32_t value);

    /// While there are few boxes, they are only listed here with their values.
    std::vector<std::pair<PixelBox, std::uint32_t>> listed_;
    std::size_t boxCount_ = 0;
    PixelBox whole_;
    std::vector<Cell> cells_{Cell{}};
};

}  // namespace quadshot
