#include "core/scene/transform.h"

#include <glm/gtc/quaternion.hpp>

#include "core/base/portable_math.h"
#include "core/base/quaternion.h"
#include "core/skeleton/plane.h"

namespace quadshot {
namespace {

/// Goes by the half angle, as the engine's quaternion does, so that the rounding is the same.
Vec2 turnedAxis(float degrees) {
    const float half = -toRadians(degrees / 2);
    const float sine = math::sin(half);
    return {1 - 2 * sine * sine, 2 * sine * math::cos(half)};
}

glm::mat3 rotationMatrix(const Vec3& degrees) {
    if (degrees.x != 0 || degrees.y != 0) {
        return glm::mat3_cast(quaternionOf(Vec3(toRadians(degrees.x), toRadians(degrees.y), -toRadians(degrees.z))));
    }
    if (degrees.z == 0) return glm::mat3(1);
    const Vec2 axis = turnedAxis(degrees.z);
    return {axis.x, axis.y, 0, -axis.y, axis.x, 0, 0, 0, 1};
}

}  // namespace

void Transform::setAxes(glm::dvec2 x, glm::dvec2 y) {
    const double width = skeleton::lengthOf(x);
    const bool hasWidth = width > 0;
    rotation = Vec3(0, 0, hasWidth ? -skeleton::angleOf(x) : 90 - skeleton::angleOf(y));
    scale = Vec3(width, hasWidth ? skeleton::cross(x, y) / width : skeleton::lengthOf(y), 1);
    skew = Vec2(skeleton::angleOf({width * width, x.x * y.x + x.y * y.y}), 0);
}

Affine Transform::matrix() const {
    const auto placed = [&](const Vec3& x, const Vec3& y, const Vec3& z) -> Affine {
        const Vec2 pivot = anchor * contentSize;
        const Vec3 origin = positionIsCorner ? position + Vec3(pivot, 0) : position;
        return {x, y, z * scale.z, origin - (x * pivot.x + y * pivot.y)};
    };
    // Apart from the other cases, the usual one stays in registers.
    if (rotation.x == 0 && rotation.y == 0 && rotation.z != 0 && skew == Vec2(0)) {
        const Vec2 axis = turnedAxis(rotation.z);
        return placed(Vec3(axis, 0) * scale.x, Vec3(-axis.y, axis.x, 0) * scale.y, {0, 0, 1});
    }
    const glm::mat3 turn = rotationMatrix(rotation);
    const Vec3 x = turn[0] * scale.x;
    const Vec3 y = turn[1] * scale.y;
    if (skew == Vec2(0)) return placed(x, y, turn[2]);
    return placed(x + y * math::tan(toRadians(skew.y)), y + x * math::tan(toRadians(skew.x)), turn[2]);
}

}  // namespace quadshot
