#include "core/skeleton/spine/clipper.h"

#include <algorithm>

#include "core/base/limits.h"

namespace quadshot::spine {
namespace {

/// The result is above 0 if the point is to the left of the line.
double sideOf(Point point, Point from, Point to) {
    return cross(to - from, point - from);
}

}  // namespace

Clipper::Clipper(std::span<const Point> polygon, Work& work) : work_(work) {
    std::vector<Point> corners(polygon.begin(), polygon.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    const std::size_t count = corners.size();
    double area = 0;
    for (std::size_t i = 0; i < count; ++i) area += cross(corners[i], corners[(i + 1) % count]);
    if (count < 3 || area == 0) return;
    if (area < 0) std::ranges::reverse(corners);

    bool isConvex = true;
    for (std::size_t i = 0; i < count; ++i)
        isConvex = isConvex && sideOf(corners[(i + 2) % count], corners[i], corners[(i + 1) % count]) >= 0;
    if (isConvex) {
        parts_.push_back(std::move(corners));
    } else {
        splitIntoTriangles(std::move(corners));
    }
}

void Clipper::charge(std::size_t amount) {
    work_.amount += amount;
    limits::poseWork.check(work_.amount, work_.file);
}

void Clipper::splitIntoTriangles(std::vector<Point> corners) {
    std::size_t tip = 0;
    for (std::size_t tried = 0; corners.size() >= 3;) {
        const std::size_t count = corners.size();
        charge(count);
        tip %= count;
        const Point a = corners[(tip + count - 1) % count];
        const Point b = corners[tip];
        const Point c = corners[(tip + 1) % count];
        const auto isInside = [&](Point point) {
            return point != a && point != b && point != c && sideOf(point, a, b) >= 0 && sideOf(point, b, c) >= 0 &&
                   sideOf(point, c, a) >= 0;
        };
        const bool turnsLeft = sideOf(c, a, b) > 0;
        // A polygon that crosses itself may have no ear, and loses a corner all the same.
        if (tried < count && (!turnsLeft || std::ranges::any_of(corners, isInside))) {
            ++tip;
            ++tried;
            continue;
        }
        if (turnsLeft) parts_.push_back({a, b, c});
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(tip));
        tried = 0;
    }
}

void Clipper::cut(Point from, Point to) {
    beforeCut_.swap(kept_);
    kept_.clear();
    const FigureVertex* before = &beforeCut_.back();
    double sideBefore = sideOf(before->position, from, to);
    for (const FigureVertex& vertex : beforeCut_) {
        const double side = sideOf(vertex.position, from, to);
        if ((side > 0 && sideBefore < 0) || (side < 0 && sideBefore > 0)) {
            const double share = sideBefore / (sideBefore - side);
            kept_.push_back({before->position + (vertex.position - before->position) * share,
                             before->texel + (vertex.texel - before->texel) * share});
        }
        if (side >= 0) kept_.push_back(vertex);
        before = &vertex;
        sideBefore = side;
    }
}

void Clipper::add(const std::array<FigureVertex, 3>& triangle, Figure& figure) {
    for (const Convex& part : parts_) {
        kept_.assign(triangle.begin(), triangle.end());
        for (std::size_t i = 0; i < part.size() && kept_.size() >= 3; ++i) {
            charge(kept_.size());
            cut(part[i], part[(i + 1) % part.size()]);
        }
        if (kept_.size() < 3) continue;
        const auto first = static_cast<Index>(figure.vertices.size());
        figure.vertices.insert(figure.vertices.end(), kept_.begin(), kept_.end());
        for (Index corner = 2; corner < kept_.size(); ++corner)
            figure.indices.insert(figure.indices.end(), {first, first + corner - 1, first + corner});
    }
}

}  // namespace quadshot::spine
