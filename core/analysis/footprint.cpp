#include "core/analysis/footprint.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/draw/reach.h"

namespace quadshot {
namespace {

std::size_t cornersPerPrimitive(const Command& command) {
    return command.isQuads() ? 4 : command.kind == CommandKind::Lines ? 2 : 3;
}

/// Calls `callback` with the corners of each quad, triangle or line.
template <typename Callback>
void forEachPrimitive(const Command& command, Callback callback) {
    const std::size_t step = cornersPerPrimitive(command);
    if (command.indices().empty()) {
        for (std::size_t first = 0; first + step <= command.vertices.size(); first += step)
            callback(command.vertices.subspan(first, step));
        return;
    }
    std::array<Vertex, 3> corners;
    std::size_t gathered = 0;
    command.forEachIndex([&](std::uint32_t index) {
        corners[gathered] = command.vertices[index];
        gathered = (gathered + 1) % step;
        if (gathered == 0) callback(std::span<const Vertex>(corners).first(step));
    });
}

/// This is a convex polygon in homogeneous coordinates. Each cut adds at most one point, unless rounding has bent it.
struct CutPolygon {
    std::array<Vec4, 16> points{};
    std::size_t count = 0;

    void add(const Vec4& point) {
        if (count < points.size()) points[count++] = point;
    }

    /// Keeps the side on which the dot product with `plane` is not negative.
    void cut(const Vec4& plane) {
        const auto isKept = [&](const Vec4& point) { return glm::dot(point, plane) >= 0; };
        if (std::ranges::all_of(std::span(points).first(count), isKept)) return;
        const CutPolygon whole = *this;
        count = 0;
        for (std::size_t i = 0; i < whole.count; ++i) {
            const Vec4& from = whole.points[i];
            const Vec4& to = whole.points[i + 1 < whole.count ? i + 1 : 0];
            const float here = glm::dot(from, plane);
            const float there = glm::dot(to, plane);
            if (here >= 0) add(from);
            if ((here > 0 && there < 0) || (here < 0 && there > 0)) add(from + (to - from) * (here / (here - there)));
        }
    }
};

// GLM's own go through a pointer to a function, which GCC does not inline.
Vec2 lowerOf(Vec2 a, Vec2 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y)};
}

Vec2 higherOf(Vec2 a, Vec2 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y)};
}

float crossOf(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

}  // namespace

Footprint::Footprint(const View& view, PixelBox open)
    : box_(open.intersect(view.viewport)), min_(box_.x0, box_.y0), max_(glm::max(Vec2(box_.x1, box_.y1), min_)) {
    const Vec2 half = Vec2(view.viewport.width(), view.viewport.height()) / 2.F;
    Mat4 viewport(1);
    viewport[0].x = half.x;
    viewport[1].y = half.y;
    viewport[3] = Vec4(Vec2(view.viewport.x0, view.viewport.y0) + half, 0, 1);
    toPixels_ = viewport * view.viewProjection;

    const Mat4& m = toPixels_;
    isFlat_ = m[0] == Vec4(m[0].x, 0, 0, 0) && m[1] == Vec4(0, m[1].y, 0, 0) && std::abs(m[3].z) < m[3].w;
    flatScale_ = Vec2(m[0].x, m[1].y) / m[3].w;
    flatShift_ = Vec2(m[3]) / m[3].w;
}

std::span<const Vec2> Footprint::clip(const Mat4& matrix, std::span<const Vertex> corners) const {
    CutPolygon polygon;
    for (const Vertex& corner : corners) polygon.add(matrix * Vec4(corner.position, 1));
    if (corners.size() == 4) std::swap(polygon.points[2], polygon.points[3]);  // Go round the quad, not across it.
    for (const Vec4& plane : {Vec4(0, 0, 1, 1), Vec4(0, 0, -1, 1), Vec4(1, 0, 0, -min_.x), Vec4(-1, 0, 0, max_.x),
                              Vec4(0, 1, 0, -min_.y), Vec4(0, -1, 0, max_.y)}) {
        polygon.cut(plane);
    }
    for (std::size_t i = 0; i < polygon.count; ++i) {
        const Vec2 point = Vec2(polygon.points[i]) / polygon.points[i].w;
        if (std::isnan(point.x + point.y)) return {};
        outline_[i] = lowerOf(higherOf(point, min_), max_);
    }
    return std::span(outline_).first(polygon.count);
}

double Footprint::clippedArea(const Mat4& matrix, std::span<const Vertex> corners) const {
    const std::span<const Vec2> points = clip(matrix, corners);
    float twice = 0;
    for (std::size_t i = 2; i < points.size(); ++i) twice += crossOf(points[i - 1] - points[0], points[i] - points[0]);
    return std::abs(twice) / 2;
}

double Footprint::area(const Command& command) const {
    double sum = 0;
    if (command.kind == CommandKind::Lines) return sum;
    forEachPrimitive(command, [&](std::span<const Vertex> corners) {
        // Nearly all of a 2D scene is flat quads that are upright, or wholly inside or outside the box.
        if (isFlat_ && command.kind == CommandKind::Quads && corners[0].position.z == 0 && corners[1].position.z == 0 &&
            corners[2].position.z == 0) {
            const auto at = [&](std::size_t i) { return Vec2(corners[i].position) * flatScale_ + flatShift_; };
            const Vec2 a = at(0), b = at(1), c = at(2), d = at(3);  // NOLINT(readability-isolate-declaration)
            const Vec2 low = lowerOf(lowerOf(a, b), lowerOf(c, d));
            const Vec2 high = higherOf(higherOf(a, b), higherOf(c, d));
            const Vec2 inside = lowerOf(high, max_) - higherOf(low, min_);
            if (!(inside.x > 0 && inside.y > 0)) return;
            if (a.x == b.x && a.y == c.y) {
                sum += inside.x * inside.y;
                return;
            }
            if (inside == high - low) {
                sum += std::abs(crossOf(b - a, c - a));
                return;
            }
        }
        sum += clippedArea(matrixFor(command), corners);
    });
    return sum;
}

void Footprint::forEachOutline(const Command& command,
                               const std::function<void(std::span<const Vec2>)>& callback) const {
    const Mat4 matrix = matrixFor(command);
    forEachPrimitive(command, [&](std::span<const Vertex> corners) {
        if (const auto points = clip(matrix, corners); points.size() > 1) callback(points);
    });
}

void forEachFootprint(const DrawList& list, const std::function<void(const Draw&, const Footprint&)>& callback) {
    ClipTracker clips(list.size);
    for (const Draw& draw : list.draws) {
        const View& view = list.views[draw.state.view];
        const PixelBox open = clips.enter(view, draw.state, list.commandsOf(draw));
        if (draw.state.stencil.drawsColor()) callback(draw, Footprint(view, open));
    }
}

}  // namespace quadshot
