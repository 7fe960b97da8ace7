#pragma once

#include <map>
#include <memory>
#include <span>

#include "core/assets/tile_map.h"
#include "core/draw/command.h"
#include "core/scene/node_props.h"

namespace quadshot {

/// Applies the flips of a tile's id to the texture coordinates of its quad.
void flipTile(std::span<Vertex, 4> quad, std::uint32_t flips);

struct TileLayerProps : NodeProps {
    std::shared_ptr<const TileMap> map;
    std::size_t layer = 0;
    /// For the tilesets that the layer uses, by their index in the map.
    std::map<std::size_t, const Texture*> textures;

    NodeTraits traits() const override { return {.type = "TileLayer"}; }
    RendererFactory prepare(BuildContext& context) const override;
    /// Its map writes it.
    void write(NodeWriteContext& /*out*/) const override {}
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

}  // namespace quadshot
