#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/assets/asset_store.h"
#include "core/assets/tile_map.h"

namespace quadshot {

// What Creator's TiledMap makes of a map. Positions have y up.

/// The map with its external tilesets, read once for each store.
std::shared_ptr<const TileMap> loadCreatorTileMap(const Path& file, AssetStore& store);

/// An image as a map or a tileset names it.
struct MapImage {
    std::string namedIn;
    std::string name;

    /// Nothing if there is no such file.
    std::optional<Path> find(const AssetStore& store) const;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const MapImage&) const = default;
};

/// Its tileset's sheet, or its own image in a collection. Nothing for an id that no tileset has.
std::optional<MapImage> imageOfTile(const TileMap& map, std::uint32_t gid);
/// For a tile that has an image, of this size. Nothing if the tile lies past its end.
std::optional<Rect> texelsOfTile(const TileMap& map, std::uint32_t gid, Size image);
/// Where Creator 3 takes a tile from if its image is trimmed. A sheet's tiles shift, and a lone tile is stretched.
Rect trimmedTile(const Rect& texels, Size image, const Rect& trim);
/// By half a texel on each side, which keeps neighbours in the sheet from showing.
Rect insetTile(const Rect& texels);

/// Empty if the tile is not animated. The frames have ids of the map.
std::vector<TileAnimationFrame> animationOfTile(const TileMap& map, std::uint32_t gid);
/// The ids of the layer's tiles, and of those that their animations show.
std::set<std::uint32_t> tilesShownBy(const TileMap& map, const TileLayer& layer);

/// The size of a layer of so many cells.
Vec2 creatorLayerSize(const TileMap& map, Size cells);

}  // namespace quadshot
