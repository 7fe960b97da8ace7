#pragma once

#include <memory>

#include "core/assets/tile_map.h"
#include "core/scene/node_props.h"

namespace quadshot {

struct TileLayerProps : NodeProps {
    std::shared_ptr<const TileMap> map;
    std::size_t layer = 0;
    /// One for each of the map's tilesets; null for those that no layer uses.
    std::vector<const Texture*> textures;

    NodeTraits traits() const override { return {.type = "TileLayer"}; }
    RendererFactory prepare(BuildContext& context) const override;
    /// Its map writes it.
    void write(NodeWriteContext& /*out*/) const override {}
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

}  // namespace quadshot
