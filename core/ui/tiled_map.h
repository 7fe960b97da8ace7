#pragma once

#include "core/ui/document.h"

namespace quadshot::ui {

/// Gives each TiledMap a child for each layer of its map, as the engine does on loading (TiledMap._buildLayerAndGroup).
/// A saved child of the layer's name is used again.
void buildTiledMaps(Document& document);
void buildTiledMap(Document& document, NodeId id);

}  // namespace quadshot::ui
