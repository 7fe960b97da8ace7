#include "core/scene/transform.h"

#include <glm/gtc/quaternion.hpp>

#include "core/base/portable_math.h"
#include "core/base/quaternion.h"
#include "core/skeleton/plane.h"

namespace quadshot {
namespace {

glm::mat3 rotationMatrix(const Vec3& degrees) {
    if (degrees.x != 0 || degrees.y != 0) {
        return glm::mat3_cast(quaternionOf(Vec3(toRadians(degrees.x), toRadians(degrees.y), -toRadians(degrees.z))));
    }
    if (degrees.z == 0) return glm::mat3(1);
    // By the half angle, as the engine's quaternion has it, so that the rounding is the same.
    const float half = -toRadians(degrees.z / 2);
    const float sine = math::sin(half);
    const float x = 1 - 2 * sine * sine;
    const float y = 2 * sine * math::cos(half);
    return {x, y, 0, -y, x, 0, 0, 0, 1};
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
    const glm::mat3 turn = rotationMatrix(rotation);
    Vec3 x = turn[0] * scale.x;
    Vec3 y = turn[1] * scale.y;
    if (skew != Vec2(0)) {
        const Vec3 skewedX = x + y * math::tan(toRadians(skew.y));
        y += x * math::tan(toRadians(skew.x));
        x = skewedX;
    }
    const Vec2 pivot = anchor * contentSize;
    const Vec3 origin = positionIsCorner ? position + Vec3(pivot, 0) : position;
    return {x, y, turn[2] * scale.z, origin - (x * pivot.x + y * pivot.y)};
}

}  // namespace quadshot
