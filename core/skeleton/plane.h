#pragma once

#include <glm/mat2x2.hpp>
#include <glm/vec2.hpp>

namespace quadshot::skeleton {

// Poses are worked out in doubles, as in the engine. Angles are degrees anticlockwise, and y is up.
using Point = glm::dvec2;
using Matrix = glm::dmat2;

/// This has two axes and an origin.
struct Affine2 {
    Matrix axes{1};
    Point origin{};

    Point transform(Point point) const { return axes[0] * point.x + axes[1] * point.y + origin; }
    Point inverseTransform(Point point) const;
};

/// `inner` is applied first.
inline Affine2 operator*(const Affine2& outer, const Affine2& inner) {
    return {outer.axes * inner.axes, outer.transform(inner.origin)};
}

inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double determinantOf(const Matrix& matrix) {
    return cross(matrix[0], matrix[1]);
}

/// Turns the vector by a quarter turn anticlockwise.
inline Point perpendicular(Point point) {
    return {-point.y, point.x};
}

double lengthOf(Point point);
/// Gives the vector of length 1 at that angle.
Point direction(double degrees);
double angleOf(Point point);
double angleWithCosine(double cosine);
Point turned(Point point, double degrees);
/// Brings an angle into [-180, 180).
double wrapped(double degrees);

/// This is a cubic Bézier curve.
struct Bezier {
    Point start;
    Point firstHandle;
    Point secondHandle;
    Point end;

    Point at(double parameter) const;
    Point tangentAt(double parameter) const;
};

}  // namespace quadshot::skeleton
