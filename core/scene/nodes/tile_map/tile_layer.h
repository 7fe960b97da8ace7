#pragma once

#include "core/assets/tile_map.h"
#include "core/scene/geometry_context.h"

namespace quadshot {

struct TileLayerProps {
    std::shared_ptr<const TileMap> map;
    std::size_t layer = 0;
    /// One for each of the map's tilesets; null for those that no layer uses.
    std::vector<const Texture*> textures;
};

Geometry makeTileLayerGeometry(const TileLayerProps& props, const GeometryContext& context);

}  // namespace quadshot
