#include "core/assets/tile_map.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "core/assets/asset_store.h"
#include "core/assets/xml.h"
#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr auto orientationNames = std::to_array<std::pair<std::string_view, TileMap::Orientation>>({
    {"orthogonal", TileMap::Orientation::Orthogonal},
    {"isometric", TileMap::Orientation::Isometric},
    {"staggered", TileMap::Orientation::Staggered},
    {"hexagonal", TileMap::Orientation::Hexagonal},
});
constexpr auto staggerAxisNames =
    std::to_array<std::pair<std::string_view, TileMap::Axis>>({{"x", TileMap::Axis::X}, {"y", TileMap::Axis::Y}});
constexpr auto staggerIndexNames = std::to_array<std::pair<std::string_view, TileMap::Parity>>(
    {{"odd", TileMap::Parity::Odd}, {"even", TileMap::Parity::Even}});

/// Never fails. It is for attributes that only some engines read, as a wrong one must not stop the others.
float numberOr(pugi::xml_node node, const char* attribute, double fallback) {
    const auto bound = static_cast<double>(limits::magnitude.max);
    return static_cast<float>(
        std::clamp(parseNumber(node.attribute(attribute).value()).value_or(fallback), -bound, bound));
}

void readSingleTiles(pugi::xml_node node, Tileset& tileset) {
    tileset.firstTileWidth = node.child("tile").child("image").attribute("width").as_int();
    for (const pugi::xml_node tile : node.children("tile")) {
        const std::uint32_t id = tile.attribute("id").as_uint();
        if (const pugi::xml_attribute image = tile.child("image").attribute("source"))
            tileset.tileImages[id] = image.value();
        for (const pugi::xml_node frame : tile.child("animation").children("frame"))
            tileset.animations[id].push_back(
                {frame.attribute("tileid").as_uint(), frame.attribute("duration").as_uint() / 1000.0});
    }
}

MapObject::Text readObjectText(pugi::xml_node text) {
    // Tiled puts the alpha first.
    const std::string_view color = text.attribute("color").value();
    const std::string opaque = "#" + std::string(color.substr(color.size() > 6 ? color.size() - 6 : 0));
    return {.content = text.child_value(),
            .color = parseHexColor(opaque).value_or(black),
            .size = numberOr(text, "pixelsize", 16),
            .align = text.attribute("halign").value(),
            .verticalAlign = text.attribute("valign").value()};
}

std::vector<MapObject> readObjects(pugi::xml_node layer) {
    std::vector<MapObject> objects;
    int index = 0;
    for (const pugi::xml_node node : layer.children("object")) {
        MapObject object{.id = node.attribute("id").as_string(std::to_string(index++).c_str()),
                         .tile = {.gidAndFlips = node.attribute("gid").as_uint()},
                         .text = {},
                         .position = {numberOr(node, "x", 0), numberOr(node, "y", 0)},
                         .size = {numberOr(node, "width", 0), numberOr(node, "height", 0)},
                         .rotation = numberOr(node, "rotation", 0),
                         .visible = node.attribute("visible").as_bool(true)};
        if (const pugi::xml_node text = node.child("text")) object.text = readObjectText(text);
        if (object.text || object.tile.gid() != 0) objects.push_back(std::move(object));
    }
    if (std::string_view(layer.attribute("draworder").value()) != "index")
        std::ranges::stable_sort(objects, {}, [](const MapObject& object) { return object.position.y; });
    return objects;
}

Tileset readTilesetElement(const XmlFile& file, pugi::xml_node node, const std::string& fileName) {
    const pugi::xml_node offset = node.child("tileoffset");
    Tileset tileset{.name = node.attribute("name").value(),
                    .tileSize = {file.integer(node, "tilewidth", 1), file.integer(node, "tileheight", 1)},
                    .margin = file.integer(node, "margin", 0, 0),
                    .spacing = file.integer(node, "spacing", 0, 0),
                    .tileOffset = Vec2(file.number(offset, "x", 0), file.number(offset, "y", 0)),
                    .image = node.child("image").attribute("source").value(),
                    .hasTransparentColor = !node.child("image").attribute("trans").empty(),
                    .file = fileName};
    readSingleTiles(node, tileset);
    return tileset;
}

/// A .tsx file.
Tileset readTileset(const Source& source, Diagnostics& /*diagnostics*/) {
    const XmlFile file(source, "tileset");
    return readTilesetElement(file, file.root(), source.file);
}

class TmxReader {
public:
    TmxReader(const Source& source, AssetStore& store, Diagnostics& diagnostics)
        : file_(source, "map"), store_(store), diagnostics_(diagnostics) {
        map_.file = source.file;
    }

    TileMap read() {
        const pugi::xml_node root = file_.root();
        map_.writtenAt = positionOf(root);
        map_.orientation = choice(root, "orientation", orientationNames).value_or(map_.orientation);
        map_.staggerAxis = choice(root, "staggeraxis", staggerAxisNames).value_or(map_.staggerAxis);
        map_.staggerIndex = choice(root, "staggerindex", staggerIndexNames);
        if (map_.orientation == TileMap::Orientation::Hexagonal)
            map_.hexSideLength = file_.integer(root, "hexsidelength", 0, 0);
        map_.cells = {file_.integer(root, "width", 0), file_.integer(root, "height", 0)};
        map_.cellSize = {file_.integer(root, "tilewidth", 1), file_.integer(root, "tileheight", 1)};
        const std::string_view order = root.attribute("renderorder").value();
        map_.drawsLeftwards = order.starts_with("left");
        map_.drawsUpwards = order.ends_with("up");
        isInfinite_ = root.attribute("infinite").as_bool();
        for (const pugi::xml_node tileset : root.children("tileset")) addTileset(tileset);
        std::ranges::stable_sort(map_.tilesets, {}, &MapTileset::firstGid);
        readGroup(root, {}, 0);
        return std::move(map_);
    }

private:
    TextPosition positionOf(pugi::xml_node node) const { return file_.location(node).position; }
    void noteUse(TileMap::Feature feature, pugi::xml_node at) { map_.features.try_emplace(feature, positionOf(at)); }

    /// Nothing if the attribute is absent or empty.
    template <typename T, std::size_t Count>
    std::optional<T> choice(pugi::xml_node node, const char* attribute,
                            const std::array<std::pair<std::string_view, T>, Count>& choices) const {
        const std::string_view given = node.attribute(attribute).value();
        if (given.empty()) return std::nullopt;
        std::vector<std::string> names;
        for (const auto& [name, value] : choices) {
            if (name == given) return value;
            names.emplace_back(name);
        }
        file_.fail(node,
                   fmt::format("\"{}\" must be one of {}, not {}", attribute, joined(names, ", "), inQuotes(given)));
    }

    std::shared_ptr<const Tileset> tilesetAt(pugi::xml_node node) {
        const pugi::xml_attribute external = node.attribute("source");
        if (external.empty()) return std::make_shared<const Tileset>(readTilesetElement(file_, node, map_.file));
        const Path path = store_.locate(Path(map_.file).parent_path(), external.value(), file_.location(node));
        return store_.read(path, readTileset, diagnostics_);
    }

    void addTileset(pugi::xml_node node) {
        const std::shared_ptr<const Tileset> tileset = tilesetAt(node);
        map_.tilesets.push_back(
            {static_cast<std::uint32_t>(file_.integer(node, "firstgid", 1, 1)), tileset, positionOf(node)});
    }

    void readGroup(pugi::xml_node group, const MapLayer& outer, int depth) {
        if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, file_.location(group));
        for (const pugi::xml_node child : group) {
            const std::string_view kind = child.name();
            if (kind == "layer") {
                readLayer(child, {readAndNoteCommonKeys(child, outer)});
            } else if (kind == "group") {
                noteUse(TileMap::Feature::Groups, child);
                readGroup(child, readAndNoteCommonKeys(child, outer), depth + 1);
            } else if (kind == "imagelayer") {
                map_.imageLayers.push_back(
                    {readCommonKeys(child, outer), child.child("image").attribute("source").value()});
            } else if (kind == "objectgroup") {
                if (!child.child("object").empty()) noteUse(TileMap::Feature::Objects, child);
                map_.objectLayers.push_back({readCommonKeys(child, outer), readObjects(child)});
            }
        }
    }

    MapLayer readCommonKeys(pugi::xml_node node, const MapLayer& outer) const {
        const Vec2 offset(file_.number(node, "offsetx", 0), file_.number(node, "offsety", 0));
        return {.name = node.attribute("name").value(),
                .visible = outer.visible && node.attribute("visible").as_bool(true),
                .opacity = outer.opacity * static_cast<float>(std::clamp(file_.number(node, "opacity", 1), 0.0, 1.0)),
                .offset = outer.offset + offset,
                .isInGroup = node.parent() != file_.root(),
                .writtenAt = positionOf(node)};
    }

    MapLayer readAndNoteCommonKeys(pugi::xml_node node, const MapLayer& outer) {
        MapLayer layer = readCommonKeys(node, outer);
        if (layer.offset != outer.offset) noteUse(TileMap::Feature::LayerOffsets, node);
        if (!node.attribute("tintcolor").empty()) noteUse(TileMap::Feature::TintColors, node);
        return layer;
    }

    Size extentOf(pugi::xml_node area) const {
        return {file_.integer(area, "width", 0, map_.cells.width), file_.integer(area, "height", 0, map_.cells.height)};
    }

    void readLayer(pugi::xml_node node, TileLayer layer) {
        const pugi::xml_node data = node.child("data");
        if (!data) file_.fail(node, "the layer has no <data>");
        for (const pugi::xml_node property : node.child("properties").children("property"))
            layer.properties.try_emplace(property.attribute("name").value(), property.attribute("value").value());
        layer.cells = isInfinite_ ? map_.cells : extentOf(node);
        if (isInfinite_) {
            noteUse(TileMap::Feature::Chunks, data);
            for (const pugi::xml_node chunk : data.children("chunk")) readTiles(data, chunk, chunk, layer);
            std::ranges::stable_sort(layer.tiles, {},
                                     [](const Tile& tile) { return std::pair(tile.row, tile.column); });
        } else {
            readTiles(data, data, node, layer);
        }
        map_.layers.push_back(std::move(layer));
    }

    /// `data` has the encoding, `holder` the ids, and `area` their place and extent.
    void readTiles(pugi::xml_node data, pugi::xml_node holder, pugi::xml_node area, TileLayer& layer) {
        const Size size = extentOf(area);
        cells_ += static_cast<double>(size.area());
        if (!limits::tiles.allows(cells_)) limits::tiles.refuse(cells_, file_.location(area));
        const std::vector<std::uint32_t> ids = readIds(data, holder, size.area());
        if (ids.size() != size.area()) {
            file_.fail(holder,
                       fmt::format("a layer of {} x {} cells needs {} tile ids, but has {}", size.width, size.height,
                                   size.area(), ids.size() > size.area() ? "more" : std::to_string(ids.size())));
        }
        const int left = file_.integer(area, "x", -1'000'000'000, 0);
        const int top = file_.integer(area, "y", -1'000'000'000, 0);
        for (int i = 0; i < std::ssize(ids); ++i) {
            const Tile tile{left + i % size.width, top + i / size.width, ids[static_cast<std::size_t>(i)]};
            if (!map_.tilesets.empty() && tile.gid() >= map_.tilesets[0].firstGid) layer.tiles.push_back(tile);
        }
    }

    /// Stops one past `expected`, so that a file cannot ask for more memory than its cells.
    std::vector<std::uint32_t> readIds(pugi::xml_node data, pugi::xml_node holder, std::size_t expected) const {
        std::vector<std::uint32_t> ids;
        const std::string_view encoding = data.attribute("encoding").value();
        if (encoding == "base64") {
            const std::string bytes = unpack(data, fromBase64(holder.child_value()));
            for (std::size_t at = 0; at + 4 <= bytes.size() && ids.size() <= expected; at += 4) {
                const auto byte = [&](std::size_t i) {
                    return std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
                };
                ids.push_back(byte(0) | byte(1) | byte(2) | byte(3));
            }
        } else if (encoding == "csv") {
            for (std::string_view rest = trimmed(holder.child_value()); !rest.empty() && ids.size() <= expected;) {
                const std::string_view id = rest.substr(0, rest.find(','));
                ids.push_back(parseId(holder, id));
                rest.remove_prefix(std::min(id.size() + 1, rest.size()));
            }
        } else if (encoding.empty()) {
            for (const pugi::xml_node tile : holder.children("tile"))
                ids.push_back(parseId(tile, tile.attribute("gid").as_string("0")));
        } else {
            file_.fail(data, "unknown encoding " + inQuotes(encoding) + "; csv and base64 are read");
        }
        return ids;
    }

    std::uint32_t parseId(pugi::xml_node at, std::string_view text) const {
        const double id = parseNumber(text).value_or(-1);
        if (id < 0 || id > 0xFFFFFFFFU || id != std::floor(id))
            file_.fail(at, inQuotes(trimmed(text)) + " is not a tile id");
        return static_cast<std::uint32_t>(id);
    }

    std::string unpack(pugi::xml_node data, const std::string& bytes) const {
        const std::string_view name = data.attribute("compression").value();
        if (name.empty()) return bytes;
        if (name != "zlib" && name != "gzip" && name != "zstd") {
            file_.fail(data, "unknown compression " + inQuotes(name) + "; zlib, gzip and zstd are read");
        }
        try {
            return inflate(bytes,
                           name == "zlib"   ? Compression::Zlib
                           : name == "gzip" ? Compression::Gzip
                                            : Compression::Zstd,
                           {});
        } catch (const InputError& error) {
            file_.fail(data, error.what());
        }
    }

    XmlFile file_;
    AssetStore& store_;
    Diagnostics& diagnostics_;
    TileMap map_;
    bool isInfinite_ = false;
    double cells_ = 0;
};

}  // namespace

std::size_t TileMap::tilesetOf(const Tile& tile) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(tilesets, tile.gid(), {}, &MapTileset::firstGid) -
                                    tilesets.begin()) -
           1;
}

TileMap readTileMap(const Path& file, AssetStore& store, Diagnostics& diagnostics) {
    const Source source = store.files().read(file);
    return TmxReader(source, store, diagnostics).read();
}

}  // namespace quadshot
