#pragma once

#include "core/assets/tile_map.h"

namespace quadshot {

/// Says where a map is not drawn as Tiled shows it, or not as Cocos2d-x draws it.
void warnAboutTileMap(const TileMap& map, Diagnostics& diagnostics);

}  // namespace quadshot
