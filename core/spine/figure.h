#pragma once

#include <string_view>
#include <vector>

#include "core/spine/skeleton_data.h"

namespace quadshot::spine {

class Pose;

struct FigureVertex {
    Point position{};
    /// In the piece's page.
    Point texel{};
};

/// What one slot draws.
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

/// A pose as triangles in the skeleton's space, in drawing order.
struct Figure {
    std::vector<FigureVertex> vertices;
    std::vector<Index> indices;
    std::vector<Piece> pieces;

    void clear();
    /// Ends a piece with all that was added since the last one.
    void endPiece(Piece piece);
};

/// Replaces what `figure` holds, and keeps its memory. Clipping that is over the limit is reported at `file`.
void drawPose(const Pose& pose, const SourceLocation& file, Figure& figure);

}  // namespace quadshot::spine
