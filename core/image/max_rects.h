#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/geometry.h"

namespace quadshot {

/// Fills bins by the MaxRects method. Each step places the pair of a rectangle and a free room that scores best. A tie
/// goes to the earlier rectangle, then to the older room, and then to the upright way.
class MaxRects {
public:
    enum class Heuristic : std::uint8_t { ShortSide, LongSide, Area, BottomLeft, LeftoverArea };

    struct Placed {
        std::size_t index;
        PixelBox box;
        bool isTurned;
    };

    /// A size that is empty is never placed.
    MaxRects(std::span<const Size> sizes, bool turns);

    /// Places as many as it can of the rectangles that are left. The bin's sides need not be whole numbers.
    std::vector<Placed> fill(glm::dvec2 bin, Heuristic heuristic);
    /// Later bins are filled without these, which one fill() gave.
    void remove(std::span<const Placed> placed);
    /// Tells how many rooms and shapes all the bins have looked at.
    std::uint64_t steps() const { return steps_; }

private:
    class Bin;

    /// A shape is all the rectangles of one size, in one of the two ways that they can lie.
    struct Shape {
        int width;
        int height;
        /// This is the shape's place in `queues_`.
        std::uint32_t queue;
        bool isTurned;
    };

    /// The rectangles of one size are a range of `indices_`, and are taken from its front.
    struct Queue {
        std::uint32_t next;
        std::uint32_t end;
    };

    std::vector<std::size_t> indices_;
    std::vector<Queue> queues_;
    /// Each is in rising order.
    std::vector<Shape> byWidth_;
    std::vector<Shape> byHeight_;
    std::vector<Shape> byArea_;
    /// This gives each rectangle's place in `queues_`.
    std::vector<std::uint32_t> queueOf_;
    std::uint64_t steps_ = 0;
};

}  // namespace quadshot
