#include "core/skeleton/plane.h"

#include <cmath>
#include <numbers>

#include "core/base/portable_math.h"

namespace quadshot::skeleton {
namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

}  // namespace

Point Affine2::inverseTransform(Point point) const {
    const Point offset = point - origin;
    return Point(cross(offset, axes[1]), cross(axes[0], offset)) / determinantOf(axes);
}

double lengthOf(Point point) {
    return std::sqrt(point.x * point.x + point.y * point.y);
}

Point direction(double degrees) {
    return {math::cos(degrees * radiansPerDegree), math::sin(degrees * radiansPerDegree)};
}

double angleOf(Point point) {
    return math::atan2(point.y, point.x) / radiansPerDegree;
}

double angleWithCosine(double cosine) {
    return angleOf({cosine, std::sqrt(1 - cosine * cosine)});
}

Point turned(Point point, double degrees) {
    const Point turn = direction(degrees);
    return point * turn.x + perpendicular(point) * turn.y;
}

double wrapped(double degrees) {
    return degrees - 360 * std::floor((degrees + 180) / 360);
}

Point Bezier::at(double parameter) const {
    const double t = parameter;
    const double u = 1 - t;
    return start * (u * u * u) + firstHandle * (3 * u * u * t) + secondHandle * (3 * u * t * t) + end * (t * t * t);
}

Point Bezier::tangentAt(double parameter) const {
    const double t = parameter;
    const double u = 1 - t;
    return (firstHandle - start) * (u * u) + (secondHandle - firstHandle) * (2 * u * t) +
           (end - secondHandle) * (t * t);
}

}  // namespace quadshot::skeleton
