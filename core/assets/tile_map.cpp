#include "core/assets/tile_map.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "core/assets/xml.h"
#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

class TmxReader {
public:
    TmxReader(const Source& source, const TilesetOpener& openTileset, Diagnostics& diagnostics)
        : file_(source, "map"), name_(source.file), openTileset_(openTileset), diagnostics_(diagnostics) {}

    TileMap read() {
        const pugi::xml_node root = file_.root();
        const std::string_view orientation = root.attribute("orientation").as_string("orthogonal");
        if (orientation != "orthogonal" && orientation != "isometric") {
            file_.fail(root, inQuotes(orientation) + " maps are not drawn; only orthogonal and isometric ones are");
        }
        map_.isometric = orientation == "isometric";
        map_.cells = {file_.integer(root, "width", 0), file_.integer(root, "height", 0)};
        map_.cellSize = {file_.integer(root, "tilewidth", 1), file_.integer(root, "tileheight", 1)};
        for (const pugi::xml_node tileset : root.children("tileset")) addTileset(tileset);
        std::ranges::stable_sort(map_.tilesets, {}, &Tileset::firstGid);
        readGroup(root, {}, 0);
        return std::move(map_);
    }

private:
    /// Reports a feature once, however often the map uses it.
    void report(Warning kind, pugi::xml_node at, const std::string& message) {
        if (reported_.insert(message).second) diagnostics_.warn(kind, file_.location(at), message);
    }
    void reportBeyondEngine(pugi::xml_node at, std::string_view feature) {
        report(Warning::BeyondEngine, at,
               fmt::format("{} are drawn as Tiled draws them; the engine does not", feature));
    }
    void reportNotDrawn(pugi::xml_node at, std::string_view feature) {
        report(Warning::NotDrawn, at, fmt::format("{} are not drawn, here or in the engine", feature));
    }

    void addTileset(pugi::xml_node reference) {
        if (const pugi::xml_attribute external = reference.attribute("source")) {
            const Source source = openTileset_(external.value(), file_.location(reference));
            const XmlFile file(source, "tileset");
            readTileset(file, file.root(), reference).file = source.file;
        } else {
            readTileset(file_, reference, reference).file = name_;
        }
    }

    Tileset& readTileset(const XmlFile& file, pugi::xml_node node, pugi::xml_node reference) {
        Tileset& tileset = map_.tilesets.emplace_back();
        tileset.firstGid = static_cast<std::uint32_t>(file_.integer(reference, "firstgid", 1, 1));
        tileset.name = node.attribute("name").value();
        tileset.tileSize = {file.integer(node, "tilewidth", 1), file.integer(node, "tileheight", 1)};
        tileset.margin = file.integer(node, "margin", 0, 0);
        tileset.spacing = file.integer(node, "spacing", 0, 0);
        tileset.tileOffset =
            Vec2(file.number(node.child("tileoffset"), "x", 0), file.number(node.child("tileoffset"), "y", 0));
        tileset.image = node.child("image").attribute("source").value();
        if (!node.child("image").attribute("trans").empty()) {
            report(Warning::NotDrawn, reference,
                   "a tileset's transparent colour (trans) is ignored, here and in the engine");
        }
        return tileset;
    }

    void readGroup(pugi::xml_node group, const TileLayer& outer, int depth) {
        if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, file_.location(group));
        for (const pugi::xml_node child : group) {
            const std::string_view kind = child.name();
            if (kind == "layer") {
                readLayer(child, inheriting(child, outer));
            } else if (kind == "group") {
                reportBeyondEngine(child, "layer groups");
                readGroup(child, inheriting(child, outer), depth + 1);
            } else if (kind == "imagelayer") {
                reportNotDrawn(child, "image layers");
            } else if (kind == "objectgroup" && !child.child("object").empty()) {
                diagnostics_.note(Warning::NotDrawn, {name_},
                                  "object layers are data: they are not drawn, here or in the engine");
            }
        }
    }

    TileLayer inheriting(pugi::xml_node node, const TileLayer& outer) {
        const Vec2 offset(file_.number(node, "offsetx", 0), file_.number(node, "offsety", 0));
        if (offset != Vec2(0)) reportBeyondEngine(node, "layer offsets");
        if (!node.attribute("tintcolor").empty()) reportNotDrawn(node, "layer tint colours");
        return {node.attribute("name").value(),
                outer.visible && node.attribute("visible").as_bool(true),
                outer.opacity * static_cast<float>(std::clamp(file_.number(node, "opacity", 1), 0.0, 1.0)),
                outer.offset + offset,
                {}};
    }

    void readLayer(pugi::xml_node node, TileLayer layer) {
        const pugi::xml_node data = node.child("data");
        if (!data) file_.fail(node, "the layer has no <data>");
        if (file_.root().attribute("infinite").as_bool()) {
            reportBeyondEngine(data, "infinite maps (chunks)");
            for (const pugi::xml_node chunk : data.children("chunk")) readTiles(data, chunk, chunk, layer);
            std::ranges::stable_sort(layer.tiles, {},
                                     [](const Tile& tile) { return std::pair(tile.row, tile.column); });
        } else {
            readTiles(data, data, node, layer);
        }
        checkTilesets(node, layer);
        map_.layers.push_back(std::move(layer));
    }

    /// `data` has the encoding, `holder` the ids, and `area` their place and extent.
    void readTiles(pugi::xml_node data, pugi::xml_node holder, pugi::xml_node area, TileLayer& layer) {
        const Size size{file_.integer(area, "width", 0, map_.cells.width),
                        file_.integer(area, "height", 0, map_.cells.height)};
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
            if (tile.gid() != 0) layer.tiles.push_back(tile);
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
            file_.fail(data, error.what());  // finding the line costs a scan, so it waits for a failure
        }
    }

    void checkTilesets(pugi::xml_node node, const TileLayer& layer) {
        std::set<std::size_t> used;
        for (const Tile& tile : layer.tiles) {
            if (map_.tilesets.empty() || tile.gid() < map_.tilesets[0].firstGid) {
                file_.fail(node, fmt::format("tile id {} belongs to no tileset", tile.gid()));
            }
            used.insert(map_.tilesetOf(tile));
        }
        for (const std::size_t index : used) {
            const Tileset& tileset = map_.tilesets[index];
            if (!tileset.image.empty()) continue;
            file_.fail(node, "tileset " + inQuotes(tileset.name) +
                                 " is a collection of images, which is not drawn; use one sheet");
        }
        if (used.size() > 1 && diagnostics_.wants(Warning::BeyondEngine)) {
            report(
                Warning::BeyondEngine, node,
                fmt::format("layer {} uses {} tilesets: each is drawn and counted here, but the engine uses only one",
                            inQuotes(layer.name), used.size()));
        }
    }

    XmlFile file_;
    std::string name_;
    const TilesetOpener& openTileset_;
    Diagnostics& diagnostics_;
    TileMap map_;
    double cells_ = 0;
    std::set<std::string> reported_;
};

}  // namespace

std::size_t TileMap::tilesetOf(const Tile& tile) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(tilesets, tile.gid(), {}, &Tileset::firstGid) -
                                    tilesets.begin()) -
           1;
}

TileMap readTileMap(const Source& source, const TilesetOpener& openTileset, Diagnostics& diagnostics) {
    return TmxReader(source, openTileset, diagnostics).read();
}

}  // namespace quadshot
