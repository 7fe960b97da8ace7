#include "core/skeleton/figure.h"

namespace quadshot::skeleton {

void Figure::clear() {
    vertices.clear();
    indices.clear();
    pieces.clear();
}

void Figure::endPiece(Piece piece) {
    piece.vertexEnd = vertices.size();
    piece.indexEnd = indices.size();
    pieces.push_back(piece);
}

}  // namespace quadshot::skeleton
