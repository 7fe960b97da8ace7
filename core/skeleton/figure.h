#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "core/skeleton/index.h"
#include "core/skeleton/plane.h"

namespace quadshot::skeleton {

/// The channels run from 0 to 1.
using Rgba = glm::dvec4;
using Rgb = glm::dvec3;

/// These are in the order of the numbers in Spine's binary format.
enum class BlendMode : std::uint8_t { Normal, Additive, Multiply, Screen };

constexpr auto blendModeNames = std::to_array<std::string_view>({"normal", "additive", "multiply", "screen"});

struct FigureVertex {
    Point position{};
    /// The texel is in the piece's page.
    Point texel{};
};

/// A piece is what one slot draws.
struct Piece {
    std::string_view slot;
    Index page = 0;
    BlendMode blend = BlendMode::Normal;
    Rgba attachmentColor{1};
    Rgba light{1};
    Rgb dark{0};
    /// Its vertices and indices run from those of the piece before up to these. Clipping may leave it none.
    std::size_t vertexEnd = 0;
    std::size_t indexEnd = 0;
    /// It is the last piece of an armature inside a slot.
    bool endsNested = false;
};

/// A figure is a pose as triangles in the skeleton's space, in drawing order.
struct Figure {
    std::vector<FigureVertex> vertices;
    std::vector<Index> indices;
    std::vector<Piece> pieces;

    void clear();
    /// Ends a piece with all that was added since the last one.
    void endPiece(Piece piece);
};

}  // namespace quadshot::skeleton
