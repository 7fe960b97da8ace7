#include "core/scene/nodes/tile_map/tile_map_node.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/assets/optional_file.h"
#include "core/base/text.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/tile_map/tile_layer.h"
#include "core/scene/nodes/tile_map/tile_map_warnings.h"
#include "core/scene/nodes/tile_map/tile_placement.h"

namespace quadshot {
namespace {

std::shared_ptr<const TileMap> loadTileMap(const Path& path, SceneAssets& assets) {
    AssetStore& store = assets.store();
    return store.cached<TileMap>(path, assets.diagnostics(), [&](Diagnostics& own) {
        TileMap map = readTileMap(path, store, own);
        warnAboutTileMap(map, own);
        return map;
    });
}

/// The engine's bug: TMXMapInfo::startElement gives every <image> to the tileset that it read last.
/// Null if the last tileset keeps its own image.
const Texture* imageLayerTakenForTileset(const TileMap& map, SceneAssets& assets) {
    const MapTileset& last = map.tilesets.back();
    const auto layer = std::find_if(map.imageLayers.rbegin(), map.imageLayers.rend(),
                                    [](const ImageLayer& candidate) { return !candidate.image.empty(); });
    if (layer == map.imageLayers.rend() ||
        std::tie(layer->writtenAt.line, layer->writtenAt.column) < std::tie(last.writtenAt.line, last.writtenAt.column))
        return nullptr;

    const SourceLocation at{map.file, layer->writtenAt};
    const std::optional<Path> image = findBeside(map.file, layer->image, assets.store(), at);
    assets.diagnostics().warn(Warning::TileMapQuirk, at,
                              fmt::format("the engine takes this layer's image {} for the image of tileset {}{}",
                                          inQuotes(layer->image), inQuotes(last.tileset->name),
                                          image ? ", and it is drawn so here"
                                                : "; that file is missing, so the tileset's own is drawn here"));
    return image ? &assets.textureAt(*image) : nullptr;
}

const Texture& tilesetTexture(const TileMap& map, std::size_t index, SceneAssets& assets) {
    const Tileset& tileset = *map.tilesets[index].tileset;
    if (tileset.image.empty()) {
        throw InputError(
            {map.file, map.tilesets[index].writtenAt},
            "tileset " + inQuotes(tileset.name) + " is a collection of images, which is not drawn; use one sheet");
    }
    const Texture* taken = index + 1 == map.tilesets.size() ? imageLayerTakenForTileset(map, assets) : nullptr;
    const Texture& texture = taken != nullptr ? *taken : assets.textureBeside(tileset.file, tileset.image);
    assets.setFilter(texture, Filter::Nearest);
    return texture;
}

}  // namespace

RendererFactory TileMapProps::prepare(BuildContext& /*context*/) const {
    return [](BuildContext& /*copy*/) {};
}

void buildTileMap(NodeDescription& node, const Path& file, SceneAssets& assets,
                  const std::function<NodeDescription&(std::string)>& addChild,
                  const std::function<SourceLocation()>& namedAt) {
    TileMapProps props;
    props.file = file;
    const auto map = loadTileMap(props.file, assets);
    node.transform.contentSize = props.size = tileMapSize(*map);
    node.setProps(props);
    std::vector<const Texture*> textures(map->tilesets.size());
    int localZ = 0;
    for (std::size_t index = 0; index < map->layers.size(); ++index) {
        const TileLayer& layer = map->layers[index];
        if (!layer.visible) continue;
        assets.countVertices(4 * layer.tiles.size(), namedAt);
        TileLayerProps drawn;
        drawn.map = map;
        drawn.layer = index;
        for (const Tile& tile : layer.tiles) {
            const std::size_t used = map->tilesetOf(tile);
            if (textures[used] == nullptr) textures[used] = &tilesetTexture(*map, used, assets);
            drawn.textures[used] = textures[used];
        }
        NodeDescription& child = addChild(layer.name);
        child.localZ = localZ++;  // an empty layer takes a number too (TMXTiledMap::buildWithMapInfo)
        child.transform.position = Vec3(tileLayerPosition(*map, layer), 0);
        child.setProps(std::move(drawn));
    }
}

void readTileMapNode(const NodeReadContext& in) {
    buildTileMap(in.node, in.assets.locate(in.fields.need("file")), in.assets, in.addChild,
                 [&] { return in.fields.object().location(); });
}

void TileMapProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file));
    out.defaultTransform.contentSize = size;
}

}  // namespace quadshot
