#include "core/scene/nodes/creator_tile_layer/tile_grid.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include "core/base/invariant.h"
#include "core/scene/nodes/tile_map/tile_placement.h"

namespace quadshot {
namespace {

/// From one of the grid's cells to the next.
Vec2 gridPitchOf(const TileMap& map) {
    const Vec2 size = map.cellSize.vector();
    if (map.orientation == TileMap::Orientation::Isometric) return size / 2.F;
    return map.orientation == TileMap::Orientation::Hexagonal ? hexagonPitch(map) : size;
}

}  // namespace

TileGrid::TileGrid(const TileMap& map, const TileLayer& layer) : map_(map), offset_(layer.offset * Vec2(1, -1)) {
    const auto [columns, rows] = layer.cells;
    QUADSHOT_ASSERT(layer.tiles.empty() || (columns > 0 && rows > 0));
    entries_.reserve(layer.tiles.size());
    for (const Tile& tile : layer.tiles) {
        // An old file may give its layer a place, which the engine does not read.
        const int column = (tile.column % columns + columns) % columns;
        const int row = (tile.row % rows + rows) % rows;
        const glm::ivec2 cell = map.orientation == TileMap::Orientation::Isometric
                                    ? glm::ivec2(rows + column - row - 1, rows + columns - column - row - 2)
                                    : glm::ivec2(column, rows - row - 1);
        entries_.push_back(
            {cell, Vec2(cell) * gridPitchOf(map) + hexagonShift(map, column, row) + offset_, tile.gidAndFlips});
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
    return unshifted(point - hexagonShift(map_, near.x, near.y));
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
