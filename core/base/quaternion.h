#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/base/portable_math.h"

namespace quadshot {

/// A rotation about x, then y, then z. glm's own constructor takes its sines from the C library.
template <typename Number>
glm::qua<Number> quaternionOf(const glm::vec<3, Number>& radians) {
    const glm::vec<3, Number> half = radians / Number{2};
    const glm::vec<3, Number> c(math::cos(half.x), math::cos(half.y), math::cos(half.z));
    const glm::vec<3, Number> s(math::sin(half.x), math::sin(half.y), math::sin(half.z));
    return {c.x * c.y * c.z + s.x * s.y * s.z, s.x * c.y * c.z - c.x * s.y * s.z, c.x * s.y * c.z + s.x * c.y * s.z,
            c.x * c.y * s.z - s.x * s.y * c.z};
}

}  // namespace quadshot
