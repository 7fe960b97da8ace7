#include "core/scene/nodes/tile_map/tile_placement.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// If the file has no staggerindex, the engine takes it to be "even".
bool shiftsOddHexagons(const TileMap& map) {
    return map.staggerIndex == TileMap::Parity::Odd;
}

}  // namespace

Vec2 hexagonPitch(const TileMap& map) {
    const Vec2 size = map.cellSize.vector();
    const Vec2 interlocked = (size + static_cast<float>(map.hexSideLength)) / 2.F;
    return map.staggerAxis == TileMap::Axis::Y ? Vec2(size.x, interlocked.y) : Vec2(interlocked.x, size.y);
}

Vec2 hexagonShift(const TileMap& map, int column, int row) {
    if (map.orientation != TileMap::Orientation::Hexagonal) return Vec2(0);
    const Vec2 shift = map.cellSize.vector() * (shiftsOddHexagons(map) ? 0.5F : -0.5F);
    if (map.staggerAxis == TileMap::Axis::Y) return {row % 2 != 0 ? shift.x : 0, 0};
    return {0, column % 2 != 0 ? -shift.y : 0};
}

Vec2 tileMapSize(const TileMap& map) {
    const Vec2 cell = map.cellSize.vector();
    const Vec2 cells = map.cells.vector();
    if (map.orientation != TileMap::Orientation::Hexagonal) return cells * cell;
    const auto interlocked = [&](float count, float size) {
        return (size + static_cast<float>(map.hexSideLength)) * std::floor(count / 2) + size * std::fmod(count, 2.F);
    };
    if (map.staggerAxis == TileMap::Axis::Y) return {cell.x * (cells.x + 0.5F), interlocked(cells.y, cell.y)};
    return {interlocked(cells.x, cell.x), cell.y * (cells.y + 0.5F)};
}

Vec2 tileLayerPosition(const TileMap& map, const TileLayer& layer) {
    const Vec2 offset = layer.offset * Vec2(1, -1);
    if (map.orientation != TileMap::Orientation::Hexagonal) return offset;
    // TMXLayer::calculateLayerOffset makes room for hexagons that move left or down, in whole pixels.
    const Vec2 halfCell(map.cellSize.width / 2, map.cellSize.height / 2);
    if (map.staggerAxis == TileMap::Axis::Y) return offset + Vec2(shiftsOddHexagons(map) ? 0 : halfCell.x, 0);
    return offset + Vec2(0, shiftsOddHexagons(map) ? halfCell.y : 0);
}

Vec2 tileOrigin(const TileMap& map, const TileLayer& layer, const Tile& tile) {
    const Vec2 cell(tile.column, tile.row);
    const Vec2 cells = layer.cells.vector();
    const Vec2 size = map.cellSize.vector();
    const float rowsBelow = cells.y - 1 - cell.y;
    switch (map.orientation) {
        case TileMap::Orientation::Orthogonal: break;
        case TileMap::Orientation::Isometric:
            return Vec2(cells.x + cell.x - cell.y - 1, 2 * cells.y - cell.x - cell.y - 2) * size / 2.F;
        case TileMap::Orientation::Staggered:
            return Vec2(cell.x + (tile.row % 2 != 0 ? 0.5F : 0), rowsBelow / 2) * size;
        case TileMap::Orientation::Hexagonal:
            // TMXLayer::getPositionForHexAt
            return Vec2(cell.x, rowsBelow) * hexagonPitch(map) + hexagonShift(map, tile.column, tile.row) +
                   map.tilesets[map.tilesetOf(tile)].tileset->tileOffset * Vec2(1, -1);
    }
    return Vec2(cell.x, rowsBelow) * size;
}

std::vector<Tile> tilesInDrawingOrder(const TileMap& map, const TileLayer& layer) {
    std::vector<Tile> tiles = layer.tiles;
    if (map.orientation == TileMap::Orientation::Hexagonal && map.staggerAxis == TileMap::Axis::X) {
        // TMXLayer::setupTiles draws a row's higher hexagons first.
        std::ranges::stable_sort(tiles, {}, [&](const Tile& tile) {
            const bool isLower = (tile.column % 2 != 0) == shiftsOddHexagons(map);
            return std::pair(tile.row, isLower);
        });
    }
    return tiles;
}

std::optional<Rect> tileTexels(const Tile& tile, const MapTileset& used, Size image) {
    const Tileset& tileset = *used.tileset;
    const Vec2 size = tileset.tileSize.vector();
    // As in Tiled, an image needs no margin at its right (TMXTilesetInfo::getRectForGID).
    const std::int64_t columns =
        (std::int64_t{image.width} - tileset.margin + tileset.spacing) / (tileset.tileSize.width + tileset.spacing);
    const std::int64_t index = tile.gid() - used.firstGid;
    if (columns < 1) return std::nullopt;
    const Vec2 origin = Vec2(index % columns, index / columns) * (size + static_cast<float>(tileset.spacing)) +
                        static_cast<float>(tileset.margin);
    if (origin.y >= static_cast<float>(image.height)) return std::nullopt;
    return Rect{origin.x, origin.y, size.x, size.y};
}

VertexZ VertexZ::of(const TileLayer& layer) {
    const auto text = [&](const char* name) {
        const auto found = layer.properties.find(name);
        return found == layer.properties.end() ? std::string_view() : std::string_view(found->second);
    };
    const auto number = [&](const char* name, double bound) {
        return static_cast<float>(std::clamp(parseNumber(text(name)).value_or(0), -bound, bound));
    };
    if (text("cc_vertexz") == "automatic") return {.automatic = true, .alphaThreshold = number("cc_alpha_func", 1)};
    return {.fixed = std::trunc(number("cc_vertexz", static_cast<double>(limits::magnitude.max)))};
}

float VertexZ::at(const TileMap& map, const TileLayer& layer, const Tile& tile) const {
    if (!automatic) return fixed;
    const Vec2 toFarCorner = Vec2(tile.column, tile.row) - layer.cells.vector();
    return map.orientation == TileMap::Orientation::Isometric ? toFarCorner.x + toFarCorner.y : toFarCorner.y;
}

}  // namespace quadshot
