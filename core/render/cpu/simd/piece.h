#pragma once

#include "core/render/cpu/simd/lanes.h"
#include "core/render/cpu/tile.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// A piece is the part of a primitive that is in one tile.
struct Piece {
    const Primitive* primitive;
    const FillState* state;
    /// The box is in the tile's own columns and rows.
    PixelBox box;
    /// These are the pixels that the piece draws, for each row of the box from the lowest.
    std::uint64_t* rows;

    QUADSHOT_INLINE std::uint64_t& row(int y) const { return rows[y - box.y0]; }
};

/// Gives the bits from `column` on. `column` may be 64.
QUADSHOT_INLINE std::uint64_t columnsFrom(int column) {
    return column < tileSide ? ~std::uint64_t{0} << column : 0;
}

/// Takes the next vector's pixels out of a row. The vector starts at the row's first pixel.
struct Stretch {
    int x;
    LaneMask mask;
};

QUADSHOT_INLINE Stretch takeStretch(std::uint64_t& row) {
    const int x = std::countr_zero(row);
    const Stretch stretch{x, static_cast<LaneMask>(row >> x) & allLanes};
    row &= ~(std::uint64_t{allLanes} << x);
    return stretch;
}

QUADSHOT_INLINE std::size_t offsetInTile(int x, int y) {
    const int offset = y * tileStride + x;
    return static_cast<std::size_t>(offset);
}

QUADSHOT_END_VECTOR_CODE
