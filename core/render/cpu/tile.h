#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "core/render/cpu/display_list.h"

namespace quadshot::cpu {

/// The most pixels that any vector code takes at once.
constexpr int maxLanes = 16;

/// A bit for each pixel of a tile.
using TileMask = std::array<std::uint64_t, tileSide>;
using StencilPlanes = std::array<TileMask, Stencil::bits>;

/// A vector may start at any pixel, so each row has room for one to overhang.
constexpr int tileStride = tileSide + maxLanes;
template <typename T>
using TileBuffer = std::array<T, std::size_t{tileStride} * tileSide>;

/// Depths are whole numbers of 24 bits, which a float holds exactly.
constexpr float farthestDepth = 0xFFFFFF;

/// A thread's copy of the tile that it is painting. It is small enough to stay in the first cache.
struct Tile {
    /// Where it is on the target.
    PixelBox box;
    alignas(64) TileBuffer<Color> color;
    StencilPlanes stencil;
    /// Only a list that uses depth loads it.
    alignas(64) TileBuffer<float> depth;
};

/// The vector code, at one width. Every width gives the same bytes.
class TilePainter {
public:
    TilePainter() = default;
    TilePainter(const TilePainter&) = delete;
    TilePainter& operator=(const TilePainter&) = delete;
    virtual ~TilePainter() = default;

    /// Draws these primitives of the list on the tile. Returns how many pixels it had to work out a colour for.
    virtual std::size_t paint(const DisplayList& list, std::span<const std::uint32_t> bin, Tile& tile) = 0;
};

struct VectorWidth {
    /// Pixels at a time.
    int lanes = 1;
    std::unique_ptr<TilePainter> (*makePainter)() = nullptr;
};

/// Those that this CPU can run, from the narrowest to the widest.
std::vector<VectorWidth> vectorWidths();

}  // namespace quadshot::cpu
