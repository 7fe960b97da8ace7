#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/color.h"
#include "core/base/diagnostics.h"
#include "core/base/geometry.h"
#include "core/base/source.h"

namespace quadshot {

class AssetStore;

// What a file of the Tiled editor says. What an engine makes of it is up to the node that draws it.

struct TileAnimationFrame {
    /// Within the tileset.
    std::uint32_t tile = 0;
    double seconds = 0;
};

struct Tileset {
    std::string name;
    Size tileSize;
    int margin = 0;
    int spacing = 0;
    /// y down.
    Vec2 tileOffset{};
    /// Relative to `file`. Empty for a collection of images.
    std::string image;
    bool hasTransparentColor = false;
    /// The map, or the external tileset.
    std::string file;
    /// By the number of the tile within the tileset. Only a collection has these images.
    std::map<std::uint32_t, std::string> tileImages{};
    std::map<std::uint32_t, std::vector<TileAnimationFrame>> animations{};
    /// What a collection says of its first image. 0 if nothing.
    int firstTileWidth = 0;
};

/// A tileset as one map uses it.
struct MapTileset {
    std::uint32_t firstGid = 1;
    std::shared_ptr<const Tileset> tileset;
    /// In the map's file.
    TextPosition writtenAt;
};

struct Tile {
    static constexpr std::uint32_t flipX = 1U << 31U;
    static constexpr std::uint32_t flipY = 1U << 30U;
    static constexpr std::uint32_t flipDiagonal = 1U << 29U;

    int column = 0;
    int row = 0;
    std::uint32_t gidAndFlips = 0;

    std::uint32_t gid() const { return gidAndFlips & 0x0FFFFFFFU; }
};

/// What all kinds of layer have, with its groups' offsets, opacity and visibility folded in.
struct MapLayer {
    std::string name;
    bool visible = true;
    float opacity = 1;
    /// y down.
    Vec2 offset{};
    bool isInGroup = false;
    TextPosition writtenAt{};
};

struct TileLayer : MapLayer {
    Size cells{};
    std::map<std::string, std::string> properties{};
    /// Row by row, without the empty cells.
    std::vector<Tile> tiles{};
};

struct ImageLayer : MapLayer {
    /// Relative to the map. Empty if it has none.
    std::string image;
};

/// A tile or a text that stands anywhere on the map. Shapes are not kept.
struct MapObject {
    struct Text {
        std::string content;
        Color color = black;
        float size = 16;
        /// As written: "left", "center" or "right", and "top", "center" or "bottom".
        std::string align;
        std::string verticalAlign;
    };

    std::string id;
    /// Only its id and flips count.
    Tile tile;
    std::optional<Text> text;
    /// y down.
    Vec2 position{};
    Vec2 size{};
    /// Degrees clockwise.
    float rotation = 0;
    bool visible = true;
};

struct ObjectLayer : MapLayer {
    /// In the order in which they are drawn.
    std::vector<MapObject> objects;
};

struct TileMap {
    enum class Orientation : std::uint8_t { Orthogonal, Isometric, Staggered, Hexagonal };
    enum class Axis : std::uint8_t { X, Y };
    enum class Parity : std::uint8_t { Odd, Even };
    /// What is folded into the layers, or not kept.
    enum class Feature : std::uint8_t { Groups, LayerOffsets, Chunks, TintColors, Objects };

    std::string file;
    TextPosition writtenAt;
    Orientation orientation = Orientation::Orthogonal;
    /// Whether every other column (X) or row (Y) is shifted, and which ones are. Old files do not say which.
    Axis staggerAxis = Axis::Y;
    std::optional<Parity> staggerIndex;
    int hexSideLength = 0;
    Size cells;
    Size cellSize;
    /// By rising firstGid.
    std::vector<MapTileset> tilesets;
    std::vector<TileLayer> layers;
    std::vector<ImageLayer> imageLayers;
    std::vector<ObjectLayer> objectLayers;
    /// The render order. By default rows are drawn from the top, each from the left.
    bool drawsLeftwards = false;
    bool drawsUpwards = false;
    /// Where each is first used.
    std::map<Feature, TextPosition> features;

    /// The last tileset whose firstGid the tile reaches. A cell that reaches none is empty, and so in no layer.
    std::size_t tilesetOf(const Tile& tile) const;
};

/// A .tmx file with its external tilesets. The store keeps the tilesets, but not the map.
TileMap readTileMap(const Path& file, AssetStore& store, Diagnostics& diagnostics);

}  // namespace quadshot
