#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/source.h"

namespace quadshot {

struct Tileset {
    std::uint32_t firstGid = 1;
    std::string name;
    Size tileSize;
    int margin = 0;
    int spacing = 0;
    /// y down.
    Vec2 tileOffset{};
    /// Relative to `file`. Empty for a collection of images.
    std::string image;
    /// The map, or the external tileset.
    std::string file;
};

struct Tile {
    static constexpr std::uint32_t flipX = 1U << 31U;
    static constexpr std::uint32_t flipY = 1U << 30U;
    static constexpr std::uint32_t flipDiagonal = 1U << 29U;

    int column = 0;
    int row = 0;
    std::uint32_t gidAndFlips = 0;

    std::uint32_t gid() const { return gidAndFlips & 0x0FFFFFFFU; }
};

/// With its groups' offsets, opacity and visibility folded in.
struct TileLayer {
    std::string name;
    bool visible = true;
    float opacity = 1;
    /// y down.
    Vec2 offset{};
    /// Row by row, without the empty cells.
    std::vector<Tile> tiles;
};

struct TileMap {
    bool isometric = false;
    Size cells;
    Size cellSize;
    /// By rising firstGid.
    std::vector<Tileset> tilesets;
    std::vector<TileLayer> layers;

    /// The last tileset whose firstGid the tile reaches. The reader has checked that there is one.
    std::size_t tilesetOf(const Tile& tile) const;
};

/// Reads the external tileset that a map names at a place.
using TilesetOpener = std::function<Source(std::string_view name, const SourceLocation& namedAt)>;

TileMap readTileMap(const Source& source, const TilesetOpener& openTileset, Diagnostics& diagnostics);

}  // namespace quadshot
