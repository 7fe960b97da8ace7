#include "core/scene/nodes/tile_map/tile_layer.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/build_context.h"

namespace quadshot {
namespace {

/// The bottom left of a tile's image.
Vec2 cellOrigin(const TileMap& map, const Tile& tile) {
    const Vec2 cell(tile.column, tile.row);
    const Vec2 cells = map.cells.vector();
    if (!map.isometric) return Vec2(cell.x, cells.y - 1 - cell.y) * map.cellSize.vector();
    return Vec2(cells.x + cell.x - cell.y - 1, 2 * cells.y - cell.x - cell.y - 2) * map.cellSize.vector() / 2.F;
}

/// Nothing if the tile lies past the end of its image.
std::optional<Rect> texelsOf(const Tile& tile, const Tileset& tileset, Size image) {
    const Vec2 size = tileset.tileSize.vector();
    const std::int64_t columns = (std::int64_t{image.width} - 2L * tileset.margin + tileset.spacing) /
                                 (tileset.tileSize.width + tileset.spacing);
    const std::int64_t index = tile.gid() - tileset.firstGid;
    if (columns < 1) return std::nullopt;
    const Vec2 origin = Vec2(index % columns, index / columns) * (size + static_cast<float>(tileset.spacing)) +
                        static_cast<float>(tileset.margin);
    if (origin.y >= static_cast<float>(image.height)) return std::nullopt;
    return Rect{origin.x, origin.y, size.x, size.y};
}

void addTile(GeometryPart& part, Vec2 origin, const Rect& texels, std::uint32_t flips, Color color) {
    const bool diagonal = (flips & Tile::flipDiagonal) != 0;
    part.addQuad({origin.x, origin.y, diagonal ? texels.height : texels.width, diagonal ? texels.width : texels.height},
                 texels, color);
    const std::span<Vertex> quad = std::span(part.vertices).last(4);
    const auto swap = [&](std::size_t a, std::size_t b) { std::swap(quad[a].uv, quad[b].uv); };
    if (diagonal) swap(1, 2);
    if ((flips & Tile::flipX) != 0) {
        swap(0, 2);
        swap(1, 3);
    }
    if ((flips & Tile::flipY) != 0) {
        swap(0, 1);
        swap(2, 3);
    }
}

Geometry makeTileLayerGeometry(const TileLayerProps& props, const GeometryContext& context) {
    const TileMap& map = *props.map;
    const TileLayer& layer = map.layers[props.layer];
    const auto overhangs = [&](const Tileset& tileset) {
        return tileset.tileSize.width > map.cellSize.width || tileset.tileSize.height > map.cellSize.height ||
               tileset.tileOffset != Vec2(0);
    };

    Geometry geometry;
    std::map<std::size_t, std::size_t> openParts;
    bool mayOverlap = false;
    bool warned = false;
    for (const Tile& tile : layer.tiles) {
        const std::size_t index = map.tilesetOf(tile);
        const Tileset& tileset = map.tilesets[index];
        const Texture& texture = *props.textures[index];
        const std::optional<Rect> texels = texelsOf(tile, tileset, texture.size);
        if (!texels && !std::exchange(warned, true)) {
            context.warn(Warning::RectOutsideImage,
                         fmt::format("tile id {} lies past the end of {}", tile.gid(), inQuotes(texture.name)));
        }
        // Tiles that keep to their cells can be grouped by tileset. Others keep their order.
        mayOverlap = mayOverlap || overhangs(tileset);
        if (!openParts.contains(index) || (mayOverlap && openParts[index] != geometry.parts.size() - 1)) {
            openParts[index] = geometry.parts.size();
            geometry.parts.push_back(context.texturedPart(CommandKind::Batch, texture));
        }
        GeometryPart& part = geometry.parts[openParts[index]];
        const Color color = part.tint(white, 0, {255, 255, 255, toChannel(255 * layer.opacity)});
        addTile(part, cellOrigin(map, tile) + tileset.tileOffset * Vec2(1, -1), texels.value_or(Rect{}),
                tile.gidAndFlips, color);
    }
    for (GeometryPart& part : geometry.parts) part.tint = tints::none;
    return geometry;
}

}  // namespace

RendererFactory TileLayerProps::prepare(BuildContext& context) const {
    return context.drawing(makeTileLayerGeometry(*this, context.geometry));
}

}  // namespace quadshot
