#pragma once

#include "core/scene/node_read_context.h"

namespace quadshot {

/// It draws nothing itself. Its layers are children that its reader adds.
struct TileMapProps : NodeProps {
    Path file;
    Vec2 size{};

    NodeTraits traits() const override { return {.type = "TileMap"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

/// Makes the node show a map. `addChild` gives it a child of that name, for a layer.
void buildTileMap(NodeDescription& node, const Path& file, SceneAssets& assets,
                  const std::function<NodeDescription&(std::string)>& addChild,
                  const std::function<SourceLocation()>& namedAt);
void readTileMapNode(const NodeReadContext& in);

}  // namespace quadshot
