#pragma once

#include "core/import/creator/shared_components.h"

namespace quadshot::creator {

ui::AssetRef<ui::TileMapAsset> findTileMap(AssetResolver& assets, const std::string& uuid);

void readShared(const ComponentSource& in, ui::TiledMap& tiledMap);

}  // namespace quadshot::creator
