#include "core/import/creator/tile_map_reader.h"

#include <set>

#include "core/base/text.h"

namespace quadshot::creator {
namespace {

std::set<MapImage> imagesShownBy(const TileMap& map) {
    std::set<std::uint32_t> tiles;
    for (const TileLayer& layer : map.layers) tiles.merge(tilesShownBy(map, layer));
    for (const ObjectLayer& layer : map.objectLayers) {
        for (const MapObject& object : layer.objects) tiles.insert(object.tile.gid());
    }
    std::set<MapImage> images;
    for (const std::uint32_t gid : tiles) {
        if (const std::optional<MapImage> image = imageOfTile(map, gid)) images.insert(*image);
    }
    for (const ImageLayer& layer : map.imageLayers) images.insert({map.file, layer.image});
    return images;
}

ui::SizedImage openMapImage(const MapImage& named, AssetResolver& assets) {
    if (const std::optional<Path> file = named.find(assets.store())) {
        ui::SizedImage image = assets.wholeImage(*file);
        image.trim = assets.trimOfTileset(*file);
        return image;
    }
    const std::string owner = Path(named.namedIn).filename().string();
    return {
        {nullptr, {{Warning::Skipped, "the image " + inQuotes(named.name) + " of " + inQuotes(owner) + " is missing"}}},
        {}};
}

}  // namespace

ui::AssetRef<ui::TileMapAsset> findTileMap(AssetResolver& assets, const std::string& uuid) {
    ui::AssetRef<ui::TileMapAsset> found;
    if (const Asset* asset = assets.find(uuid, "tile map", found.problem)) {
        const auto read = [&] {
            ui::TileMapAsset opened{asset->file, loadCreatorTileMap(asset->file, assets.store()), {}};
            for (const MapImage& image : imagesShownBy(*opened.map)) opened.images[image] = openMapImage(image, assets);
            found.asset = std::make_shared<ui::TileMapAsset>(std::move(opened));
        };
        if (const auto damage = assets.tryReading(asset->file, "tile map", read)) found.problem = damage;
    }
    return assets.named(std::move(found), uuid);
}

void readShared(const ComponentSource& in, ui::TiledMap& tiledMap) {
    in.saved.read("enableCulling", tiledMap.culls, "culls");
    const Json& reference = in.saved.take("tmxFile", "map");
    tiledMap.map = findTileMap(in.assets, reference["__uuid__"].text());
    if (tiledMap.map.problem) tiledMap.map.problem->at = in.saved.positionOf(reference);
}

}  // namespace quadshot::creator
