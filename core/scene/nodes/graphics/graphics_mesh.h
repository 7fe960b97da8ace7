#pragma once

#include <cstdint>
#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

class Json;
class Value;

/// The triangles that a script has drawn into a Graphics of Creator, in its node's space.
struct GraphicsMesh {
    /// One filled or stroked path.
    struct Shape {
        /// Without `indices`, a stroke is a strip of triangles and a fill is a fan.
        bool isStroke = false;
        std::vector<Vec2> points{};
        /// One for all points, or one for each.
        std::vector<Color> colors{};
        /// Three for each triangle.
        std::vector<std::uint32_t> indices{};
        /// For each point, where it lies across a stroke, from -1 to 1. Empty for what is usual: 0 in a fill, and 1 and
        /// -1 by turns in a stroke.
        std::vector<float> across{};
        int buffer = 0;

        bool operator==(const Shape&) const = default;
    };

    std::vector<Shape> shapes;
    /// How many the engine keeps for it, also empty ones. Each is a draw call of its own.
    int buffers = 1;

    bool operator==(const GraphicsMesh&) const = default;
};

GraphicsMesh readGraphicsMesh(const Value& value);
Json toJson(const GraphicsMesh& mesh);

}  // namespace quadshot
