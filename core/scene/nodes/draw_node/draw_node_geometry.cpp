#include <numbers>

#include <glm/geometric.hpp>

#include "core/base/portable_math.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/draw_node/draw_node.h"

namespace quadshot {
namespace {

/// A quarter turn anticlockwise from the direction, at unit length.
Vec2 unitNormal(Vec2 direction) {
    return direction == Vec2(0) ? direction : glm::normalize(Vec2(-direction.y, direction.x));
}

DrawNodeProps::Polygon polygonOf(const DrawNodeProps::Rectangle& rectangle) {
    const Rect& rect = rectangle.rect;
    const Vec2 far = rect.origin() + rect.size();
    return {{rect.origin(), {far.x, rect.y}, far, {rect.x, far.y}}, rectangle.fill};
}

/// The first point is on the +x axis.
DrawNodeProps::Polygon polygonOf(const DrawNodeProps::Ellipse& ellipse) {
    DrawNodeProps::Polygon polygon{{}, ellipse.fill};
    const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(ellipse.segments);
    for (int i = 0; i < ellipse.segments; ++i) {
        const float angle = static_cast<float>(i) * step;
        polygon.points.push_back(ellipse.center + ellipse.radii * Vec2(math::cos(angle), math::sin(angle)));
    }
    return polygon;
}

/// The shader keeps the pixels whose texture coordinates are inside the unit circle.
struct Tessellator {
    void operator()(const DrawNodeProps::Polygon& polygon) {
        const std::vector<Vec2>& points = polygon.points;
        for (std::size_t i = 2; i < points.size(); ++i) {
            for (const Vec2 point : {points[0], points[i - 1], points[i]})
                triangles.push_back({Vec3(point, 0), polygon.fill});
        }
        if (polygon.borderWidth <= 0 || polygon.borderColor.a == 0) return;

        const auto at = [&](std::size_t i) { return points[i % points.size()]; };
        const auto mitre = [&](std::size_t i) {
            const Vec2 before = unitNormal(at(i) - at(i + points.size() - 1));
            const Vec2 after = unitNormal(at(i + 1) - at(i));
            return (before + after) / (glm::dot(before, after) + 1) * polygon.borderWidth;
        };
        for (std::size_t i = 0; i < points.size(); ++i) {
            addQuad({at(i) - mitre(i), at(i) + mitre(i), at(i + 1) - mitre(i + 1), at(i + 1) + mitre(i + 1)}, {},
                    polygon.borderColor);
        }
    }

    void operator()(const DrawNodeProps::Rectangle& rectangle) { (*this)(polygonOf(rectangle)); }
    void operator()(const DrawNodeProps::Ellipse& ellipse) { (*this)(polygonOf(ellipse)); }

    void operator()(const DrawNodeProps::Segment& segment) {
        const Vec2 across = unitNormal(segment.to - segment.from) * segment.radius;
        const Vec2 along(across.y, -across.x);
        const std::array<Vec2, 4> stations{segment.from - along, segment.from, segment.to, segment.to + along};
        constexpr std::array<float, 4> pastEnd{-1, 0, 0, 1};
        for (std::size_t i = 0; i < 3; ++i) {
            addQuad({stations[i] + across, stations[i] - across, stations[i + 1] + across, stations[i + 1] - across},
                    {Vec2(pastEnd[i], 1), Vec2(pastEnd[i], -1), Vec2(pastEnd[i + 1], 1), Vec2(pastEnd[i + 1], -1)},
                    segment.color);
        }
    }

    void operator()(const DrawNodeProps::Line& line) {
        for (const Vec2 point : {line.from, line.to}) lines.push_back({Vec3(point, 0), line.color});
    }

    void operator()(const DrawNodeProps::Dot& dot) {
        const std::array<Vec2, 4> unit{Vec2(-1, 1), Vec2(-1, -1), Vec2(1, 1), Vec2(1, -1)};
        const auto corner = [&](std::size_t i) { return dot.center + unit[i] * dot.radius; };
        addQuad({corner(0), corner(1), corner(2), corner(3)}, unit, dot.color);
    }

    void addQuad(const std::array<Vec2, 4>& corners, const std::array<Vec2, 4>& circle, Color color) {
        for (const std::uint32_t i : quadIndices) triangles.push_back({Vec3(corners[i], 0), color, circle[i]});
    }

    std::vector<Vertex> triangles;
    std::vector<Vertex> lines;
};

}  // namespace

std::optional<DrawNodeProps::Polygon> DrawNodeProps::asPolygon(const Shape& shape) {
    if (const auto* rectangle = std::get_if<Rectangle>(&shape)) return polygonOf(*rectangle);
    if (const auto* ellipse = std::get_if<Ellipse>(&shape)) return polygonOf(*ellipse);
    if (const auto* polygon = std::get_if<Polygon>(&shape)) return *polygon;
    return std::nullopt;
}

RendererFactory DrawNodeProps::prepare(BuildContext& context) const {
    Tessellator tessellator;
    for (const Shape& shape : shapes) std::visit(tessellator, shape);

    Geometry geometry{{}, context.node().transform.contentSize};
    const auto add = [&](CommandKind kind, std::vector<Vertex>& vertices) {
        GeometryPart& part = geometry.parts.emplace_back(
            context.geometry.part(kind, nullptr, context.geometry.materials.drawNode, premultipliedAlpha));
        part.tint = tints::opacityOnly;
        part.vertices = std::move(vertices);
    };
    if (!tessellator.triangles.empty() || context.geometry.engine.emptyGraphicsEndsBatch)
        add(CommandKind::Primitive, tessellator.triangles);
    if (!tessellator.lines.empty()) add(CommandKind::Lines, tessellator.lines);
    return context.drawing(std::move(geometry));
}

}  // namespace quadshot
