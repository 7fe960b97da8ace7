#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/render/cpu/simd/general_shader.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// The part of a primitive that is in one tile.
struct Piece {
    const Primitive* primitive;
    const FillState* state;
    /// In the tile's own columns and rows.
    PixelBox box;
    /// The pixels that it draws, for each row of the box from the lowest.
    std::uint64_t* rows;

    QUADSHOT_INLINE std::uint64_t& row(int y) const { return rows[y - box.y0]; }
};

/// The bits from `column` on. It may be 64.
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

/// The first column whose centre is on or after the point, from 0 to 64.
QUADSHOT_INLINE int columnAfter(double x) {
    // An edge between snapped corners either passes through a centre or misses it by at least 2^-30. Rounding errors
    // are far below this margin, so the fill rule is exact.
    constexpr double margin = 0x1p-33;
    return tileSide - static_cast<int>(std::min(std::max(tileSide + margin - x, 0.0), double{tileSide}));
}

inline void coverPolygon(const Piece& piece, const DisplayList& list, const Tile& tile) {
    const std::uint64_t inBox = columnsFrom(piece.box.x0) & ~columnsFrom(piece.box.x1);
    const int height = piece.box.height();
    std::uint64_t* rows = piece.rows;
    if (piece.primitive->outline == Primitive::absent) {
        std::fill_n(rows, height, inBox);
        return;
    }
    const Outline outline = list.outlines[piece.primitive->outline];
    const int skipped = tile.box.y0 + piece.box.y0 - piece.primitive->box.y0;
    const double tileLeft = tile.box.x0;
    for (int i = 0; i < height; ++i) {
        const double y = skipped + i;
        const double left =
            std::max(outline.left[0].x + outline.left[0].slope * y, outline.left[1].x + outline.left[1].slope * y);
        const double right =
            std::min(outline.right[0].x + outline.right[0].slope * y, outline.right[1].x + outline.right[1].slope * y);
        rows[i] = inBox & columnsFrom(columnAfter(left - tileLeft)) & ~columnsFrom(columnAfter(right - tileLeft));
    }
}

inline void clearBuffers(const Piece& piece, Tile& tile) {
    for (int y = piece.box.y0; y < piece.box.y1; ++y) {
        if (piece.state->clearsDepth)
            std::fill_n(&tile.depth[offsetInTile(piece.box.x0, y)], piece.box.width(), farthestDepth);
        if (!piece.state->clearsStencil) continue;
        for (TileMask& plane : tile.stencil) plane[static_cast<std::size_t>(y)] &= ~piece.row(y);
    }
}

/// Keeps the pixels whose alpha, in whole levels, is above the threshold's.
inline void testAlpha(const Piece& piece, const GeneralShader& shader) {
    const int threshold = truncateToInt(std::floor(piece.state->stencil.alphaThreshold * 255 + 0.5F));
    for (int y = piece.box.y0; y < piece.box.y1; ++y) {
        for (std::uint64_t left = piece.row(y); left != 0;) {
            const Stretch stretch = takeStretch(left);
            const LaneMask failed = lanesWhere(as<Ints>(shader.shade(stretch.x, y) >> 24) <= threshold);
            piece.row(y) &= ~(std::uint64_t{failed} << stretch.x);
        }
    }
}

inline void writeStencil(const Piece& piece, Tile& tile) {
    const Stencil& stencil = piece.state->stencil;
    const bool sets = (stencil.mode == Stencil::Mode::Write) != stencil.inverted;
    std::uint64_t* plane = tile.stencil[stencil.level].data();
    for (int y = piece.box.y0; y < piece.box.y1; ++y)
        plane[y] = sets ? plane[y] | piece.row(y) : plane[y] & ~piece.row(y);
}

inline void testStencil(const Piece& piece, const Tile& tile) {
    for (std::size_t level = 0; level <= piece.state->stencil.level; ++level) {
        const std::uint64_t* plane = tile.stencil[level].data();
        for (int y = piece.box.y0; y < piece.box.y1; ++y) piece.row(y) &= plane[y];
    }
}

inline void testDepth(const Piece& piece, const Varyings& varyings, Tile& tile) {
    for (int y = piece.box.y0; y < piece.box.y1; ++y) {
        for (std::uint64_t left = std::exchange(piece.row(y), 0); left != 0;) {
            const Stretch stretch = takeStretch(left);
            float* stored = &tile.depth[offsetInTile(stretch.x, y)];
            const Floats depth = depthAt(varyings, tile.box.x0 + stretch.x, tile.box.y0 + y);
            const LaneMask passed = stretch.mask & lanesWhere(depth < load<Floats>(stored));
            if (piece.state->depth == Depth::TestAndWrite) storeLanes(stored, passed, as<Pixels>(depth));
            piece.row(y) |= std::uint64_t{passed} << stretch.x;
        }
    }
}

/// Fills in the piece's rows, and does all that it does to the stencil and the depth. None of that depends on the
/// tile's colours. Returns whether it also draws colour.
inline bool cover(const Piece& piece, const DisplayList& list, Tile& tile) {
    const Primitive& primitive = *piece.primitive;
    const FillState& state = *piece.state;
    coverPolygon(piece, list, tile);
    if (state.clearsDepth || state.clearsStencil) clearBuffers(piece, tile);
    if (!state.stencil.drawsColor()) {
        if (state.stencil.alphaThreshold < 1) testAlpha(piece, {state, list.varyings[primitive.varyings], tile.box});
        writeStencil(piece, tile);
        return false;
    }
    if (state.stencil.mode == Stencil::Mode::Test) testStencil(piece, tile);
    if (state.depth != Depth::Ignore) testDepth(piece, list.varyings[primitive.varyings], tile);
    return primitive.shading != Shading::None;
}

QUADSHOT_END_VECTOR_CODE
