#include "core/scene/nodes/graphics/graphics_mesh.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/fields.h"
#include "core/base/json_builder.h"
#include "core/base/limits.h"

namespace quadshot {
namespace {

/// A buffer holds 65,535 vertices, so no mesh within the limit on vertices fills more.
constexpr int mostGraphicsBuffers = 1'000;

std::vector<Vec2> readFlatPoints(const Value& list) {
    const std::vector<float> numbers = list.listOf([](const Value& number) { return number.number(); });
    if (numbers.size() % 2 != 0) list.failExpecting("a list with an x and a y for each point");
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < numbers.size(); i += 2) points.emplace_back(numbers[i], numbers[i + 1]);
    return points;
}

GraphicsMesh::Shape readGraphicsShape(const Value& value) {
    Fields fields(value);
    const std::optional<Value> fill = fields.find("fill");
    const std::optional<Value> stroke = fields.find("stroke");
    if (fill.has_value() == stroke.has_value()) value.fail(R"(a shape needs either "fill" or "stroke")");
    GraphicsMesh::Shape shape{.isStroke = !fill, .points = readFlatPoints(fill ? *fill : *stroke)};
    const std::size_t count = shape.points.size();
    const auto oneForEachPoint = [&](const Value& list) {
        return list.tuple(count, count, fmt::format("a list of {}, one for each point", count));
    };

    shape.colors = {white};
    fields.read("color", shape.colors[0], &Value::color);
    if (const auto colors = fields.find("colors"); colors && count > 0) {
        shape.colors.clear();
        for (const Value& color : oneForEachPoint(*colors)) shape.colors.push_back(color.color());
    }
    if (const auto across = fields.find("across")) {
        for (const Value& number : oneForEachPoint(*across)) shape.across.push_back(number.number());
    }
    if (const auto indices = fields.find("indices")) {
        shape.indices = indices->listOf([&](const Value& index) {
            return static_cast<std::uint32_t>(index.integer(0, static_cast<int>(count) - 1));
        });
        if (shape.indices.size() % 3 != 0) indices->failExpecting("a list with three points for each triangle");
    }
    shape.buffer = fields.integer("buffer", 0, 0, mostGraphicsBuffers - 1);
    fields.finish("graphicsShape");
    return shape;
}

Json writeGraphicsShape(const GraphicsMesh::Shape& shape) {
    JsonBuilder out;
    if (shape.colors.size() == 1) {
        out.set("color", shape.colors[0]);
    } else {
        out.set("colors", shape.colors);
    }
    std::vector<float> numbers;
    for (const Vec2 point : shape.points) numbers.insert(numbers.end(), {point.x, point.y});
    out.set(shape.isStroke ? "stroke" : "fill", numbers);
    out.setUnless("indices", shape.indices, {}).setUnless("across", shape.across, {});
    return out.setUnless("buffer", shape.buffer, 0).take();
}

}  // namespace

GraphicsMesh readGraphicsMesh(const Value& value) {
    Fields fields(value);
    GraphicsMesh mesh;
    mesh.buffers = fields.integer("buffers", 1, 1, mostGraphicsBuffers);
    std::size_t points = 0;
    for (const Value& item : fields.list("shapes")) {
        const GraphicsMesh::Shape& shape = mesh.shapes.emplace_back(readGraphicsShape(item));
        mesh.buffers = std::max(mesh.buffers, shape.buffer + 1);
        points += shape.points.size();
    }
    limits::vertices.check(points, value.location());
    fields.finish("graphicsMesh");
    return mesh;
}

Json toJson(const GraphicsMesh& mesh) {
    JsonBuilder out;
    return out.set("shapes", Json::arrayOf(mesh.shapes, writeGraphicsShape))
        .setUnless("buffers", mesh.buffers, 1)
        .take();
}

}  // namespace quadshot
