#pragma once

#include "core/base/geometry.h"

namespace quadshot {

/// This is all that places a node in its parent. Angles are in degrees; about z they run clockwise.
struct Transform {
    Vec3 position{};
    Vec3 rotation{};
    Vec3 scale{1};
    Vec2 skew{};
    Vec2 anchor{};
    Vec2 contentSize{};
    /// A layer turns about its anchor, but its position is that of its bottom left corner. This makes a node do the
    /// same.
    bool positionIsCorner = false;

    Affine matrix() const;
    /// Sets the turn, the two scales and the one skew that give these flat axes.
    void setAxes(glm::dvec2 x, glm::dvec2 y);
    bool operator==(const Transform&) const = default;
};

}  // namespace quadshot
