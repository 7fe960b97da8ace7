#pragma once

#include <optional>
#include <vector>

#include "core/assets/tile_map.h"

namespace quadshot {

// Where Cocos2d-x's TMXLayer puts a map's tiles. Positions have y up.

/// From one cell of a hexagonal map to the next, along each axis.
Vec2 hexagonPitch(const TileMap& map);
/// The even rows or columns of a hexagonal map stay in place, and the odd ones move by this. Zero on other maps.
Vec2 hexagonShift(const TileMap& map, int column, int row);
/// The contentSize of the map's node.
Vec2 tileMapSize(const TileMap& map);
/// The position of a layer's node.
Vec2 tileLayerPosition(const TileMap& map, const TileLayer& layer);
/// The bottom left of a tile's image, in its layer.
Vec2 tileOrigin(const TileMap& map, const TileLayer& layer, const Tile& tile);
std::vector<Tile> tilesInDrawingOrder(const TileMap& map, const TileLayer& layer);
/// Nothing if the tile lies past the end of its image.
std::optional<Rect> tileTexels(const Tile& tile, const MapTileset& used, Size image);

/// What the layer properties cc_vertexz and cc_alpha_func ask for (TMXLayer::parseInternalProperties).
struct VertexZ {
    /// Tiles that are further up the map lie further back.
    bool automatic = false;
    float fixed = 0;
    /// If it is automatic, texels with no more alpha than this are not drawn.
    float alphaThreshold = 0;

    static VertexZ of(const TileLayer& layer);
    float at(const TileMap& map, const TileLayer& layer, const Tile& tile) const;
};

}  // namespace quadshot
