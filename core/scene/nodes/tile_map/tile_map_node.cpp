#include "core/scene/nodes/tile_map/tile_map_node.h"

#include "core/scene/node_write_context.h"
#include "core/scene/nodes/tile_map/tile_layer.h"

namespace quadshot {
namespace {

std::shared_ptr<const TileMap> loadTileMap(const Path& path, SceneAssets& assets) {
    const TilesetOpener open = [&](std::string_view name, const SourceLocation& namedAt) {
        return assets.store().files().read(assets.store().locate(path.parent_path(), name, namedAt));
    };
    return assets.store().cached<TileMap>(path, assets.diagnostics(), [&](Diagnostics& own) {
        return readTileMap(assets.store().files().read(path), open, own);
    });
}

}  // namespace

RendererFactory TileMapProps::prepare(BuildContext& /*context*/) const {
    return [](BuildContext& /*copy*/) {};
}

void readTileMapNode(const NodeReadContext& in) {
    TileMapProps props;
    props.file = in.assets.locate(in.fields.need("file"));
    const auto map = loadTileMap(props.file, in.assets);
    in.node.transform.contentSize = props.size = map->cells.vector() * map->cellSize.vector();
    in.node.setProps(props);
    std::vector<const Texture*> textures(map->tilesets.size());
    for (std::size_t index = 0; index < map->layers.size(); ++index) {
        const TileLayer& layer = map->layers[index];
        if (!layer.visible) continue;
        in.assets.countVertices(4 * layer.tiles.size(), in.fields.object());
        for (const Tile& tile : layer.tiles) {
            const std::size_t used = map->tilesetOf(tile);
            if (textures[used] != nullptr) continue;
            textures[used] = &in.assets.textureBeside(map->tilesets[used].file, map->tilesets[used].image);
            in.assets.setFilter(*textures[used], Filter::Nearest);
        }
        NodeDescription& child = in.addChild(layer.name);
        child.transform.position = Vec3(layer.offset * Vec2(1, -1), 0);
        TileLayerProps drawn;
        drawn.map = map;
        drawn.layer = index;
        drawn.textures = textures;
        child.setProps(std::move(drawn));
    }
}

void TileMapProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file));
    out.defaultTransform.contentSize = size;
}

}  // namespace quadshot
