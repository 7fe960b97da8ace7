#pragma once

#include <variant>

#include "core/scene/node_read_context.h"

namespace quadshot {

struct DrawNodeProps : NodeProps {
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

    struct Rectangle {
        Rect rect;
        Color fill;
    };
    struct Ellipse {
        Vec2 center;
        Vec2 radii;
        int segments = 0;
        Color fill;
    };

    using Shape = std::variant<Polygon, Rectangle, Ellipse, Segment, Line, Dot>;

    /// For the shapes that are one: a Polygon, a Rectangle or an Ellipse.
    static std::optional<Polygon> asPolygon(const Shape& shape);

    std::vector<Shape> shapes;

    NodeTraits traits() const override { return {.type = "DrawNode"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readDrawNode(const NodeReadContext& in);

}  // namespace quadshot
