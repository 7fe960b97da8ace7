#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/base/geometry.h"
#include "core/base/portable_math.h"
#include "core/base/quaternion.h"

namespace quadshot::ui {

/// Gives a rotation as a node's angles: degrees anticlockwise about x, then y, then z.
inline Vec3 anglesOf(const glm::dquat& turn) {
    if (turn.x == 0 && turn.y == 0) return {0, 0, glm::degrees(2 * math::atan2(turn.z, turn.w))};
    const glm::dmat3 axes = glm::mat3_cast(glm::normalize(turn));
    const double level = math::hypot(axes[0].x, axes[0].y);
    const double aboutY = math::atan2(-axes[0].z, level);
    // After a quarter turn about y, the other two axes are one.
    if (level < 1e-7) return glm::degrees(glm::dvec3(0, aboutY, math::atan2(-axes[1].x, axes[1].y)));
    return glm::degrees(glm::dvec3(math::atan2(axes[1].z, axes[2].z), aboutY, math::atan2(axes[0].y, axes[0].x)));
}

/// Gives the node's angles for Creator 3's Euler angles, which turn about x, then z, then y.
inline Vec3 anglesOfEuler(Vec3 degrees) {
    if (degrees.y == 0 || degrees.z == 0) return degrees;
    const glm::dvec3 radians = glm::radians(glm::dvec3(degrees));
    return anglesOf(quaternionOf(glm::dvec3(0, radians.y, 0)) * quaternionOf(glm::dvec3(radians.x, 0, radians.z)));
}

/// It goes along the shorter arc, at an even speed.
inline glm::dquat mixTurns(const glm::dquat& from, glm::dquat to, double weight) {
    if (glm::dot(from, to) < 0) to = -to;
    const double cosine = glm::dot(from, to);
    if (1 - cosine <= 1e-6) return from * (1 - weight) + to * weight;
    const double arc = math::acos(cosine);
    return (from * math::sin((1 - weight) * arc) + to * math::sin(weight * arc)) / math::sin(arc);
}

}  // namespace quadshot::ui
