#include "core/render/cpu/polygon.h"

#include <cmath>
#include <utility>

namespace quadshot::cpu {
namespace {

/// GL's diamond-exit rule, for a line that runs mostly along x: it draws the pixel whose diamond it starts in, and not
/// the one whose diamond it ends in. Moving such an end back to the pixel's border has that effect.
Vec2 outOfDiamond(Vec2 end, Vec2 direction) {
    const Vec2 offset(end.x - std::floor(end.x) - 0.5F, end.y - std::floor(end.y) - 0.5F);
    const float forward = direction.x < 0 ? -1.F : 1.F;
    const bool isBeforeCentre = offset.x * forward < 0;
    if (isBeforeCentre || std::abs(offset.x) + std::abs(offset.y) >= 0.5F) return end;
    const float shift = -offset.x - forward / 2;
    return end + Vec2(shift, shift * (direction.y / direction.x));
}

}  // namespace

std::optional<Outline> outlineOf(std::span<const SnappedPoint> corners, int firstRow) {
    const std::size_t count = corners.size();
    const auto after = [&](std::size_t index) { return index + 1 == count ? 0 : index + 1; };
    const bool isAnticlockwise = turnOf(corners[0], corners[1], corners[2]) > 0;
    Outline outline;
    std::size_t lefts = 0;
    std::size_t rights = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const SnappedPoint from = corners[i];
        const SnappedPoint to = corners[after(i)];
        const std::int64_t turn = turnOf(from, to, corners[after(after(i))]);
        if (turn == 0 || (turn > 0) != isAnticlockwise) return std::nullopt;
        if (from.y == to.y) continue;
        const double slope = static_cast<double>(to.x - from.x) / (to.y - from.y);
        const Edge edge{(from.x + slope * (firstRow * subpixels - from.y)) / subpixels, slope};
        const bool isRight = (to.y > from.y) == isAnticlockwise;
        std::size_t& known = isRight ? rights : lefts;
        std::array<Edge, 2>& side = isRight ? outline.right : outline.left;
        if (known == side.size()) return std::nullopt;
        side[known++] = edge;
        side.back() = edge;
    }
    return outline;
}

std::array<SnappedPoint, 4> wideLineCorners(Vec2 from, Vec2 to) {
    const bool isSteep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (isSteep) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    const SnappedPoint start = snap(outOfDiamond(from, to - from));
    const SnappedPoint end = snap(outOfDiamond(to, to - from));
    std::array<SnappedPoint, 4> corners{{{start.x, start.y - subpixels},
                                         {end.x, end.y - subpixels},
                                         {end.x, end.y + subpixels},
                                         {start.x, start.y + subpixels}}};
    if (isSteep) {
        for (SnappedPoint& corner : corners) std::swap(corner.x, corner.y);
    }
    return corners;
}

}  // namespace quadshot::cpu
