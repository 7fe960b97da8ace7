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

// These functions give what Creator's TiledMap makes of a map. Positions have y up.

/// Gives the map with its external tilesets. It is read once for each store.
std::shared_ptr<const TileMap> loadCreatorTileMap(const Path& file, AssetStore& store);

/// This is an image as a map or a tileset names it.
struct MapImage {
    std::string namedIn;
    std::string name;

    /// Gives nothing if there is no such file.
    std::optional<Path> find(const AssetStore& store) const;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const MapImage&) const = default;
};

/// Gives the sheet of the tile's tileset, or its own image in a collection. An id that no tileset has gives nothing.
std::optional<MapImage> imageOfTile(const TileMap& map, std::uint32_t gid);
/// Gives the texels of a tile whose image has this size, or nothing if the tile lies past the image's end.
std::optional<Rect> texelsOfTile(const TileMap& map, std::uint32_t gid, Size image);
/// Finds where Creator 3 takes a tile from if its image is trimmed. A sheet's tiles shift, and a lone tile is
/// stretched.
Rect trimmedTile(const Rect& texels, Size image, const Rect& trim);
/// Shrinks the tile by half a texel on each side, which keeps neighbours in the sheet from showing.
Rect insetTile(const Rect& texels);

/// The result is empty if the tile is not animated. The frames have ids of the map.
std::vector<TileAnimationFrame> animationOfTile(const TileMap& map, std::uint32_t gid);
/// Gives the ids of the layer's tiles, and of those that their animations show.
std::set<std::uint32_t> tilesShownBy(const TileMap& map, const TileLayer& layer);

/// Gives the size of a layer of so many cells.
Vec2 creatorLayerSize(const TileMap& map, Size cells);

}  // namespace quadshot
