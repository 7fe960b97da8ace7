#pragma once

#include <functional>
#include <string_view>

#include "core/base/geometry.h"

namespace quadshot::ui {

/// Turns the share of the time between two keys into a weight, which may leave 0 to 1. An empty one is linear.
using Curve = std::function<double(double share)>;

/// Takes "constant", "smooth", "fade", or a family with In, Out, InOut or OutIn. Any other name is linear.
Curve namedCurve(std::string_view name);
/// Gives the same curves by the numbers of Creator 3's EasingMethod.
Curve numberedCurve(int number);
/// Gives the parameter at which a Bézier curve from 0 to 1, with these two control values, comes to `wanted`.
double solveBezier(double first, double second, double wanted);
/// Gives the Bézier curve from (0, 0) to (1, 1) with these two control points.
Curve bezierCurve(glm::dvec2 first, glm::dvec2 second);

template <typename Point>
Point pointOnBezier(const Point& start, const Point& first, const Point& second, const Point& end, double t) {
    const double rest = 1 - t;
    return rest * rest * (rest * start + 3 * t * first) + t * t * (3 * rest * second + t * end);
}

}  // namespace quadshot::ui
