#pragma once

#include "core/assets/tile_map.h"
#include "core/scene/geometry_context.h"

namespace quadshot {

struct TileLayerLook {
    std::shared_ptr<const TileMap> map;
    std::size_t layer = 0;
    /// One for each of the map's tilesets; null for those that no layer uses.
    std::vector<const Texture*> textures;
};

Shape makeTileLayerShape(const TileLayerLook& look, const Workshop& workshop);

}  // namespace quadshot
