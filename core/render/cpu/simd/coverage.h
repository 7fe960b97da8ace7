#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/render/cpu/simd/custom_shader.h"
#include "core/render/cpu/simd/general_shader.h"
#include "core/render/cpu/simd/pass_stencil.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// Gives the first column whose centre is on or after the point, from 0 to 64.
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
template <typename Shader>
void testAlpha(const Piece& piece, const Shader& shader) {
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

/// Returns those of a row's pixels that pass.
inline std::uint64_t testDepth(DepthTest test, std::uint64_t pixels, int y, const Varyings& varyings, Tile& tile) {
    std::uint64_t passing = 0;
    while (pixels != 0) {
        const Stretch stretch = takeStretch(pixels);
        float* place = &tile.depth[offsetInTile(stretch.x, y)];
        const auto stored = load<Floats>(place);
        const Floats depth = depthAt(varyings, tile.box.x0 + stretch.x, tile.box.y0 + y);
        const LaneMask passed =
            stretch.mask & accepted(test.passes, lanesWhere(depth < stored), lanesWhere(depth == stored));
        if (test.writes) storeLanes(place, passed, as<Pixels>(depth));
        passing |= std::uint64_t{passed} << stretch.x;
    }
    return passing;
}

inline void testOwnStencilAndDepth(const Piece& piece, const Varyings& varyings, Tile& tile) {
    const FillState& state = *piece.state;
    for (int y = piece.box.y0; y < piece.box.y1; ++y) {
        const auto row = static_cast<std::size_t>(y);
        const std::uint64_t covered = piece.row(y);
        const std::uint64_t inStencil =
            state.ownStencil ? covered & passingStencil(*state.ownStencil, tile.stencil, row) : covered;
        piece.row(y) = state.depth.isOn() ? testDepth(state.depth, inStencil, y, varyings, tile) : inStencil;
        if (!state.ownStencil) continue;
        const StencilTest& test = *state.ownStencil;
        changeStencil(test, test.onFail, covered & ~inStencil, tile.stencil, row);
        changeStencil(test, test.onDepthFail, inStencil & ~piece.row(y), tile.stencil, row);
        changeStencil(test, test.onPass, piece.row(y), tile.stencil, row);
    }
}

/// Takes out the pixels that the fragment stage drops, if they would otherwise be written to the stencil or the depth.
inline void dropDiscarded(const Piece& piece, const DisplayList& list, const Tile& tile, CustomShader& custom) {
    const FillState& state = *piece.state;
    const bool testsAlpha = !state.stencil.drawsColor() && state.stencil.alphaThreshold < 1;
    if (state.shader == nullptr) {
        if (testsAlpha) testAlpha(piece, GeneralShader{state, list.varyings[piece.primitive->varyings], tile.box});
    } else if (testsAlpha) {
        testAlpha(piece, custom.run(piece, list, tile.box));
    } else if (state.shader->code->discards &&
               (!state.stencil.drawsColor() || state.depth.writes || state.ownStencil)) {
        custom.run(piece, list, tile.box);
    }
}

/// Fills in the piece's rows, and does all that it does to the stencil and the depth. None of that depends on the
/// tile's colours. Returns whether it also draws colour.
inline bool cover(const Piece& piece, const DisplayList& list, Tile& tile, CustomShader& custom) {
    const Primitive& primitive = *piece.primitive;
    const FillState& state = *piece.state;
    coverPolygon(piece, list, tile);
    if (state.clearsDepth || state.clearsStencil) clearBuffers(piece, tile);
    if (state.stencil.mode == Stencil::Mode::Test && !state.ownStencil) testStencil(piece, tile);
    dropDiscarded(piece, list, tile, custom);
    if (!state.stencil.drawsColor()) {
        writeStencil(piece, tile);
        return false;
    }
    if (state.testsEachPixel()) testOwnStencilAndDepth(piece, list.varyings[primitive.varyings], tile);
    return primitive.shading != Shading::None;
}

QUADSHOT_END_VECTOR_CODE
