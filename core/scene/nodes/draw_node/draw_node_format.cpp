#include "core/base/limits.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/draw_node/draw_node.h"

namespace quadshot {
namespace {

using DrawnShape = DrawNodeProps::Shape;

Color colorOr(Fields& fields, const char* key, Color color) {
    fields.read(key, color, &Value::color);
    return color;
}

DrawnShape readRectShape(Fields& fields) {
    return DrawNodeProps::Rectangle{fields.need("rect").rect(), colorOr(fields, "fill", white)};
}

DrawnShape readPolygon(Fields& fields) {
    const Value points = fields.need("points");
    points.tuple(3, SIZE_MAX, "a list of three or more points");
    return DrawNodeProps::Polygon{points.listOf(&Value::vec2), colorOr(fields, "fill", white),
                                  fields.number("borderWidth", 0, 0), colorOr(fields, "borderColor", transparent)};
}

DrawnShape readCircle(Fields& fields) {
    const Value radius = fields.need("radius");
    const Vec2 radii = radius.json().isArray() ? radius.extent() : Vec2(radius.number(0));
    const int segments = fields.integer("segments", 32, 3);
    limits::circleSegments.check(segments, fields.object().location());
    return DrawNodeProps::Ellipse{fields.need("center").vec2(), radii, segments, colorOr(fields, "fill", white)};
}

DrawnShape readSegment(Fields& fields) {
    return DrawNodeProps::Segment{fields.need("from").vec2(), fields.need("to").vec2(), fields.need("radius").number(0),
                                  colorOr(fields, "color", white)};
}

DrawnShape readLine(Fields& fields) {
    return DrawNodeProps::Line{fields.need("from").vec2(), fields.need("to").vec2(), colorOr(fields, "color", white)};
}

DrawnShape readDot(Fields& fields) {
    return DrawNodeProps::Dot{fields.need("center").vec2(), fields.need("radius").number(0),
                              colorOr(fields, "color", white)};
}

struct ShapeWriter {
    static JsonBuilder begin(std::string_view type) { return JsonBuilder().set("type", type); }

    JsonBuilder operator()(const DrawNodeProps::Polygon& shape) const {
        return begin("polygon")
            .set("points", shape.points)
            .set("fill", shape.fill)
            .setUnless("borderWidth", shape.borderWidth, 0)
            .setUnless("borderColor", shape.borderColor, transparent);
    }
    JsonBuilder operator()(const DrawNodeProps::Rectangle& shape) const {
        return begin("rect").set("rect", shape.rect).setUnless("fill", shape.fill, white);
    }
    JsonBuilder operator()(const DrawNodeProps::Ellipse& shape) const {
        return begin("circle")
            .set("center", shape.center)
            .set("radius", shape.radii)
            .set("segments", shape.segments)
            .setUnless("fill", shape.fill, white);
    }
    JsonBuilder operator()(const DrawNodeProps::Segment& shape) const {
        return begin("segment")
            .set("from", shape.from)
            .set("to", shape.to)
            .set("radius", shape.radius)
            .set("color", shape.color);
    }
    JsonBuilder operator()(const DrawNodeProps::Line& shape) const {
        return begin("line").set("from", shape.from).set("to", shape.to).set("color", shape.color);
    }
    JsonBuilder operator()(const DrawNodeProps::Dot& shape) const {
        return begin("dot").set("center", shape.center).set("radius", shape.radius).set("color", shape.color);
    }
};

}  // namespace

void readDrawNode(const NodeReadContext& in) {
    DrawNodeProps props;
    for (const Value& value : in.fields.list("shapes")) {
        Fields fields(value);
        const Value type = fields.need("type");
        const auto read = type.choice<DrawnShape (*)(Fields&)>({{"rect", readRectShape},
                                                                {"polygon", readPolygon},
                                                                {"circle", readCircle},
                                                                {"segment", readSegment},
                                                                {"line", readLine},
                                                                {"dot", readDot}});
        const auto polygon = DrawNodeProps::asPolygon(props.shapes.emplace_back(read(fields)));
        if (polygon) in.assets.countVertices(3 * polygon->points.size(), value);
        fields.finish(type.text());
    }
    in.node.setProps(std::move(props));
}

void DrawNodeProps::write(NodeWriteContext& out) const {
    if (shapes.empty()) return;
    out.set("shapes",
            Json::arrayOf(shapes, [](const Shape& shape) { return std::visit(ShapeWriter{}, shape).take(); }));
}

}  // namespace quadshot
