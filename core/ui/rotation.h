#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/base/geometry.h"
#include "core/base/portable_math.h"

namespace quadshot::ui {

/// A rotation as a node's angles: degrees anticlockwise about x, then y, then z.
inline Vec3 anglesOf(const glm::dquat& turn) {
    if (turn.x == 0 && turn.y == 0) return {0, 0, glm::degrees(2 * math::atan2(turn.z, turn.w))};
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(turn));
    const double level = math::hypot(axes[0].x, axes[0].y);
    const double aboutY = math::atan2(-axes[0].z, level);
    // After a quarter turn about y, the other two axes are one.
    if (level < 1e-7) return glm::degrees(glm::dvec3(0, aboutY, math::atan2(-axes[1].x, axes[1].y)));
    return glm::degrees(glm::dvec3(math::atan2(axes[1].z, axes[2].z), aboutY, math::atan2(axes[0].y, axes[0].x)));
}

}  // namespace quadshot::ui
