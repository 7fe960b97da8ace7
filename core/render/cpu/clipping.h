#pragma once

#include <array>
#include <forward_list>
#include <span>
#include <vector>

#include "core/base/geometry.h"

namespace quadshot::cpu {

/// The vertex stage gives this.
struct ClipVertex {
    Vec4 position{};
    Vec2 uv{};
    Vec4 color{};
    Vec3 darkColor{};
    /// A user's vertex stage gives these in place of the three above.
    std::span<const float> varyings{};
    bool isFromClipping = false;
};

/// This holds the varyings of the vertices that clipping makes.
using ClippedVaryings = std::forward_list<std::vector<float>>;

/// Gives a bit for each plane of the view volume that the point is outside of. NaN is outside of all.
inline unsigned outcodeOf(const Vec4& point) {
    return (point.x <= point.w ? 0U : 1U) | (-point.x <= point.w ? 0U : 2U) | (point.y <= point.w ? 0U : 4U) |
           (-point.y <= point.w ? 0U : 8U) | (-point.z <= point.w ? 0U : 16U) | (point.z <= point.w ? 0U : 32U);
}

constexpr unsigned nearAndFarPlanes = 16U | 32U;

/// This is the part of a triangle that is inside the view volume.
class ClippedPolygon {
public:
    ClippedPolygon(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c, ClippedVaryings& store);

    std::span<const ClipVertex> corners() const { return {corners_.data(), count_}; }

private:
    void cutBy(int plane, ClippedVaryings& store);

    /// Each of the six planes adds at most one corner, unless rounding has made the polygon concave.
    std::array<ClipVertex, 12> corners_;
    std::size_t count_ = 3;
};

/// Moves the ends of a line into the view volume. Returns whether anything is left.
bool clipLine(ClipVertex& from, ClipVertex& to, ClippedVaryings& store);

}  // namespace quadshot::cpu
