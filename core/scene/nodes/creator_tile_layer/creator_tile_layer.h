#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/draw/blend.h"
#include "core/scene/node_props.h"
#include "core/scene/node_read_context.h"
#include "core/scene/nodes/creator_tile_layer/creator_tiles.h"
#include "core/scene/shader_props.h"

namespace quadshot {

/// This is Creator's TiledLayer: one tile layer of a map, drawn from the node's corner.
struct CreatorTileLayerProps : NodeProps {
    Path file;
    std::shared_ptr<const TileMap> map;
    std::size_t layer = 0;
    /// The key is a tile's id. A tile that is not here is not drawn.
    std::map<std::uint32_t, const Texture*> textures;
    /// Each image is trimmed to its rectangle here. The key is the name that its tileset gives it.
    std::map<std::string, Rect> trims;
    Blend blend = straightAlpha;
    ShaderProps shader;
    bool culls = true;

    /// Fills `textures`. `open` may return null.
    void findTextures(const std::function<const Texture*(const MapImage&)>& open);

    NodeTraits traits() const override { return {.type = "CreatorTileLayer"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readCreatorTileLayer(const NodeReadContext& in);

}  // namespace quadshot
