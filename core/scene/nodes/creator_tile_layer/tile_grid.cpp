#include "core/scene/nodes/creator_tile_layer/tile_grid.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

namespace quadshot {
namespace {

/// From one of the grid's cells to the next.
Vec2 gridPitchOf(const TileMap& map) {
    const Vec2 size = map.cellSize.vector();
    if (map.orientation == TileMap::Orientation::Isometric) return size / 2.F;
    if (map.orientation != TileMap::Orientation::Hexagonal) return size;
    const Vec2 interlocked = (size + static_cast<float>(map.hexSideLength)) / 2.F;
    return map.staggerAxis == TileMap::Axis::Y ? Vec2(size.x, interlocked.y) : Vec2(interlocked.x, size.y);
}

/// What the odd rows or columns of a hexagonal map are moved by.
Vec2 hexagonShiftOf(const TileMap& map, int column, int row) {
    if (map.orientation != TileMap::Orientation::Hexagonal) return Vec2(0);
    const Vec2 shift = map.cellSize.vector() * (map.staggerIndex == TileMap::Parity::Odd ? 0.5F : -0.5F);
    if (map.staggerAxis == TileMap::Axis::Y) return {row % 2 != 0 ? shift.x : 0, 0};
    return {0, column % 2 != 0 ? -shift.y : 0};
}

}  // namespace

TileGrid::TileGrid(const TileMap& map, const TileLayer& layer) : map_(map), offset_(layer.offset * Vec2(1, -1)) {
    const auto [columns, rows] = layer.cells;
    entries_.reserve(layer.tiles.size());
    for (const Tile& tile : layer.tiles) {
        // An old file may give its layer a place, which the engine does not read.
        const int column = (tile.column % columns + columns) % columns;
        const int row = (tile.row % rows + rows) % rows;
        const glm::ivec2 cell = map.orientation == TileMap::Orientation::Isometric
                                    ? glm::ivec2(rows + column - row - 1, rows + columns - column - row - 2)
                                    : glm::ivec2(column, rows - row - 1);
        entries_.push_back(
            {cell, Vec2(cell) * gridPitchOf(map) + hexagonShiftOf(map, column, row) + offset_, tile.gidAndFlips});
    }
    const auto order = [&](const Entry& entry) {
        return std::pair(map.drawsUpwards ? entry.cell.y : -entry.cell.y,
                         map.drawsLeftwards ? -entry.cell.x : entry.cell.x);
    };
    if (!std::ranges::is_sorted(entries_, {}, order)) std::ranges::stable_sort(entries_, {}, order);
}

void TileGrid::allowFor(Vec2 size, Vec2 offset) {
    lowOverhang_ = glm::max(lowOverhang_, -offset);
    highOverhang_ = glm::max(highOverhang_, offset + size - map_.cellSize.vector());
}

glm::ivec2 TileGrid::cellAt(Vec2 point) const {
    const auto unshifted = [&](Vec2 at) {
        const Vec2 cell = glm::floor(at / gridPitchOf(map_));
        return glm::ivec2(truncateToInt(cell.x), truncateToInt(cell.y));
    };
    const glm::ivec2 near = unshifted(point);
    return unshifted(point - hexagonShiftOf(map_, near.x, near.y));
}

PixelBox TileGrid::cellsNear(Vec2 low, Vec2 high) const {
    low -= offset_ + highOverhang_;
    high += lowOverhang_ - offset_;
    if (high.x < 0 || high.y < 0) return {};
    const glm::ivec2 first = cellAt(glm::max(low, 0.F)) - (map_.orientation == TileMap::Orientation::Isometric ? 2 : 1);
    const glm::ivec2 last = cellAt(high) + 1;
    return {first.x, first.y, last.x + 1, last.y + 1};
}

}  // namespace quadshot
