#pragma once

#include <variant>

#include "core/scene/geometry_context.h"

namespace quadshot {

struct DrawNodeProps {
    /// A fan from its first point, so it should be convex.
    struct Polygon {
        std::vector<Vec2> points;
        Color fill;
        float borderWidth = 0;
        Color borderColor = transparent;
    };
    struct Segment {
        Vec2 from;
        Vec2 to;
        float radius = 0;
        Color color;
    };
    struct Line {
        Vec2 from;
        Vec2 to;
        Color color;
    };
    struct Dot {
        Vec2 center;
        float radius = 0;
        Color color;
    };

    /// The first point is on the +x axis.
    static Polygon ellipse(Vec2 center, Vec2 radii, int segments, Color fill);
    static Polygon rectangle(const Rect& rect, Color fill);

    std::vector<std::variant<Polygon, Segment, Line, Dot>> shapes;
};

Geometry makeDrawNodeGeometry(const DrawNodeProps& props, const GeometryContext& context);

}  // namespace quadshot
