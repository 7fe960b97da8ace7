#pragma once

#include <cstdint>
#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

class Json;
class Value;

/// A script has drawn these triangles into a Graphics of Creator. They are in its node's space.
struct GraphicsMesh {
    /// A shape is one filled or stroked path.
    struct Shape {
        /// Without `indices`, a stroke is a strip of triangles and a fill is a fan.
        bool isStroke = false;
        std::vector<Vec2> points{};
        /// There is one colour for all points, or one for each.
        std::vector<Color> colors{};
        /// There are three for each triangle.
        std::vector<std::uint32_t> indices{};
        /// This says where each point lies across a stroke, from -1 to 1. It is empty for what is usual: 0 in a fill,
        /// and 1 and -1 by turns in a stroke.
        std::vector<float> across{};
        int buffer = 0;

        bool operator==(const Shape&) const = default;
    };

    std::vector<Shape> shapes;
    /// The engine keeps this many buffers for the mesh, empty ones included. Each is a draw call of its own.
    int buffers = 1;

    bool operator==(const GraphicsMesh&) const = default;
};

GraphicsMesh readGraphicsMesh(const Value& value);
Json toJson(const GraphicsMesh& mesh);

}  // namespace quadshot
