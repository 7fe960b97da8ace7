#include "core/scene/nodes/creator_tile_layer/creator_tiles.h"

#include "core/assets/optional_file.h"
#include "core/scene/nodes/tile_map/tile_placement.h"

namespace quadshot {
namespace {

/// This is a type of its own, as the store keeps one value for each file and type.
struct CreatorTileMap {
    TileMap map;
};

const MapTileset* tilesetWith(const TileMap& map, std::uint32_t gid) {
    if (map.tilesets.empty() || gid < map.tilesets[0].firstGid) return nullptr;
    return &map.tilesets[map.tilesetOf({.gidAndFlips = gid})];
}

}  // namespace

std::shared_ptr<const TileMap> loadCreatorTileMap(const Path& file, AssetStore& store) {
    Diagnostics none;
    const auto loaded = store.cached<CreatorTileMap>(
        file, none, [&](Diagnostics& own) { return CreatorTileMap{readTileMap(file, store, own)}; });
    return {loaded, &loaded->map};
}

std::optional<Path> MapImage::find(const AssetStore& store) const {
    return findBeside(namedIn, name, store, {namedIn});
}

std::optional<MapImage> imageOfTile(const TileMap& map, std::uint32_t gid) {
    const MapTileset* used = tilesetWith(map, gid);
    if (used == nullptr) return std::nullopt;
    const Tileset& tileset = *used->tileset;
    if (!tileset.image.empty()) return MapImage{tileset.file, tileset.image};
    const auto own = tileset.tileImages.find(gid - used->firstGid);
    return own != tileset.tileImages.end() ? std::optional(MapImage{tileset.file, own->second}) : std::nullopt;
}

std::optional<Rect> texelsOfTile(const TileMap& map, std::uint32_t gid, Size image) {
    const MapTileset& used = *tilesetWith(map, gid);
    if (used.tileset->image.empty()) return Rect{0, 0, image.vector().x, image.vector().y};
    // Creator counts columns with a margin on both sides (TMXTilesetInfo.rectForGID).
    return tileTexels({.gidAndFlips = gid}, used, {image.width - used.tileset->margin, image.height});
}

Rect trimmedTile(const Rect& texels, Size image, const Rect& trim) {
    const Vec2 room = image.vector();
    if (room.x < 2 * texels.width && room.y < 2 * texels.height) return trim;
    return {texels.x + trim.x, texels.y + trim.y, texels.width, texels.height};
}

Rect insetTile(const Rect& texels) {
    return {texels.x + 0.5F, texels.y + 0.5F, texels.width - 1, texels.height - 1};
}

std::vector<TileAnimationFrame> animationOfTile(const TileMap& map, std::uint32_t gid) {
    const MapTileset* used = tilesetWith(map, gid);
    if (used == nullptr || !used->tileset->animations.contains(gid - used->firstGid)) return {};
    std::vector<TileAnimationFrame> frames = used->tileset->animations.at(gid - used->firstGid);
    for (TileAnimationFrame& frame : frames) frame.tile = Tile{.gidAndFlips = frame.tile + used->firstGid}.gid();
    return frames;
}

std::set<std::uint32_t> tilesShownBy(const TileMap& map, const TileLayer& layer) {
    std::set<std::uint32_t> placed;
    for (const Tile& tile : layer.tiles) placed.insert(tile.gid());
    std::set<std::uint32_t> shown = placed;
    for (const std::uint32_t gid : placed) {
        for (const TileAnimationFrame& frame : animationOfTile(map, gid)) shown.insert(frame.tile);
    }
    return shown;
}

Vec2 creatorLayerSize(const TileMap& map, Size cells) {
    if (map.orientation == TileMap::Orientation::Hexagonal) return tileMapSize(map);
    const Vec2 count = cells.vector();
    const bool isIsometric = map.orientation == TileMap::Orientation::Isometric;
    return (isIsometric ? Vec2(count.x + count.y) / 2.F : count) * map.cellSize.vector();
}

}  // namespace quadshot
