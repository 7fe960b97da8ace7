#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <glm/ext/matrix_float4x3.hpp>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace quadshot {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat4 = glm::mat4;
/// Three axes and an origin: a Mat4 without its constant last row.
using Affine = glm::mat4x3;

constexpr float toRadians(float degrees) {
    return degrees * 0.01745329252F;
}

inline Vec3 transformPoint(const Affine& matrix, const Vec3& point) {
    return matrix[0] * point.x + matrix[1] * point.y + matrix[2] * point.z + matrix[3];
}

/// The transform that applies `inner`, then `outer`.
inline Affine compose(const Affine& outer, const Affine& inner) {
    const auto axis = [&](const Vec3& v) { return outer[0] * v.x + outer[1] * v.y + outer[2] * v.z; };
    return {axis(inner[0]), axis(inner[1]), axis(inner[2]), axis(inner[3]) + outer[3]};
}

struct Rect {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    Vec2 origin() const { return {x, y}; }
    Vec2 size() const { return {width, height}; }
    bool operator==(const Rect&) const = default;
};

/// The upright box around a rectangle that the matrix has moved.
inline Rect boundsOf(const Affine& matrix, Vec2 corner, Vec2 size) {
    const Vec2 start = transformPoint(matrix, Vec3(corner, 0));
    const Vec2 across = Vec2(matrix[0]) * size.x;
    const Vec2 up = Vec2(matrix[1]) * size.y;
    return {start.x + std::min(across.x, 0.F) + std::min(up.x, 0.F),
            start.y + std::min(across.y, 0.F) + std::min(up.y, 0.F), std::abs(across.x) + std::abs(up.x),
            std::abs(across.y) + std::abs(up.y)};
}

/// A size in whole pixels.
struct Size {
    int width = 0;
    int height = 0;

    std::size_t area() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    Vec2 vector() const { return {static_cast<float>(width), static_cast<float>(height)}; }
    bool operator==(const Size&) const = default;
};

/// The pixels from (x0, y0) up to but not including (x1, y1).
struct PixelBox {
    int x0 = 0;
    int y0 = 0;
    int x1 = 0;
    int y1 = 0;

    static PixelBox of(Size size) { return {0, 0, size.width, size.height}; }

    int width() const { return x1 - x0; }
    int height() const { return y1 - y0; }
    bool empty() const { return x1 <= x0 || y1 <= y0; }
    bool contains(const PixelBox& other) const {
        return x0 <= other.x0 && y0 <= other.y0 && x1 >= other.x1 && y1 >= other.y1;
    }
    PixelBox intersect(const PixelBox& other) const {
        return {std::max(x0, other.x0), std::max(y0, other.y0), std::min(x1, other.x1), std::min(y1, other.y1)};
    }
    bool overlaps(const PixelBox& other) const { return !intersect(other).empty(); }
    PixelBox unite(const PixelBox& other) const {
        if (empty()) return other;
        if (other.empty()) return *this;
        return {std::min(x0, other.x0), std::min(y0, other.y0), std::max(x1, other.x1), std::max(y1, other.y1)};
    }
    /// Converts between GL's rows, which count upwards, and an image's, which count downwards.
    PixelBox flipped(int frameHeight) const { return {x0, frameHeight - y1, x1, frameHeight - y0}; }
    bool operator==(const PixelBox&) const = default;
};

/// Drops the fraction. Unlike a cast, it is defined for NaN (0) and for huge values.
inline int truncateToInt(float value) {
    constexpr float bound = 0x1p29F;
    return value > -bound ? static_cast<int>(std::min(value, bound)) : value < 0 ? -static_cast<int>(bound) : 0;
}

}  // namespace quadshot
