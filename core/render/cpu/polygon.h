#pragma once

#include <optional>
#include <span>

#include "core/render/cpu/display_list.h"

namespace quadshot::cpu {

/// Corners are snapped to this many steps for a pixel, as Mesa's and most GPUs' are.
constexpr int subpixels = 256;

/// A position in those steps, where (0, 0) is the centre of the first pixel.
struct SnappedPoint {
    int x = 0;
    int y = 0;
};

/// Rounds a window coordinate to the nearest step, and a tie to the even one. Any float is safe.
inline int snapCoordinate(float coordinate) {
    constexpr float farOut = 0x1p20F;
    constexpr double leavesNoFraction = 0x1.8p52;
    const float bounded = coordinate > -farOut ? std::min(coordinate - 0.5F, farOut) : -farOut;
    return static_cast<int>(static_cast<double>(bounded * subpixels) + leavesNoFraction - leavesNoFraction);
}

inline SnappedPoint snap(Vec2 window) {
    return {snapCoordinate(window.x), snapCoordinate(window.y)};
}

/// Twice the triangle's area. It is positive if the corners go anticlockwise.
inline std::int64_t turnOf(SnappedPoint a, SnappedPoint b, SnappedPoint c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
}

/// The pixels whose centres are in the corners' bounding box. Its left and bottom sides count, and the others do not.
inline PixelBox pixelsWithin(std::span<const SnappedPoint> corners) {
    SnappedPoint min = corners[0];
    SnappedPoint max = corners[0];
    for (const SnappedPoint corner : corners) {
        min = {std::min(min.x, corner.x), std::min(min.y, corner.y)};
        max = {std::max(max.x, corner.x), std::max(max.y, corner.y)};
    }
    const auto roundUp = [](int steps) { return (steps + subpixels - 1) >> 8; };
    return {roundUp(min.x), roundUp(min.y), roundUp(max.x), roundUp(max.y)};
}

/// For three or four corners in order, either way round. Nothing if they are not strictly convex, or if three edges
/// face one side.
std::optional<Outline> outlineOf(std::span<const SnappedPoint> corners, int firstRow);

/// The parallelogram that GL fills for a line that is two pixels wide.
std::array<SnappedPoint, 4> wideLineCorners(Vec2 from, Vec2 to);

}  // namespace quadshot::cpu
