#include "core/ui/tiled_map.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <variant>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/base/overloaded.h"
#include "core/base/text.h"
#include "core/scene/nodes/creator_tile_layer/creator_tile_layer.h"

namespace quadshot::ui {
namespace {

/// Finds or makes a node's children by name, and then puts those first.
class ChildrenByName {
public:
    ChildrenByName(Document& document, NodeId parent) : document_(document), parent_(parent) {
        for (const NodeId child : document[parent].children) known_.try_emplace(document[child].name, child);
    }

    NodeId take(const std::string& name) {
        const auto [entry, isNew] = known_.try_emplace(name);
        if (isNew) entry->second = document_.spawnNode(parent_, name);
        if (isTaken_.insert(entry->second).second) taken_.push_back(entry->second);
        return entry->second;
    }

    /// Of the others, those for which `isLeftOver(node)` holds are taken out of the tree.
    template <typename Test>
    void finish(Test isLeftOver) && {
        for (const NodeId child : document_[parent_].children) {
            if (isTaken_.contains(child)) continue;
            if (isLeftOver(document_[child])) {
                document_[child].parent = noNode;
            } else {
                taken_.push_back(child);
            }
        }
        document_[parent_].children = std::move(taken_);
    }

private:
    Document& document_;
    NodeId parent_;
    std::unordered_map<std::string, NodeId> known_;
    std::vector<NodeId> taken_;
    std::set<NodeId> isTaken_;
};

template <typename T>
T& findOrAdd(Node& node) {
    if (T* found = node.findAny<T>()) return *found;
    T& added = std::get<T>(node.components.emplace_back(T()));
    added.origin.object = node.origin.object;
    return added;
}

void showWhole(Node& node, AssetRef<FrameAsset> frame, Vec2 size) {
    auto& sprite = findOrAdd<Sprite>(node);
    sprite.frame = std::move(frame);
    sprite.sizeMode = Sprite::SizeMode::Custom;
    node.size = size;
}

void placeAt(Node& node, Vec2 position, Vec2 anchor) {
    node.position = Vec3(position, node.position.z);
    node.anchor = anchor;
}

bool isNamedAsMapObject(const Node& node) {
    const std::size_t digits = node.name.find_last_not_of("0123456789") + 1;
    const std::string_view stem = std::string_view(node.name).substr(0, digits);
    return digits < node.name.size() && (stem == "img" || stem == "text");
}

class TiledMapBuilder {
public:
    TiledMapBuilder(Document& document, NodeId id, const TiledMap& component)
        : document_(document), id_(id), component_(component), asset_(*component.map.asset), map_(*asset_.map) {}

    void build() const {
        ChildrenByName children(document_, id_);
        Node& holder = document_[id_];
        // These are placed from the map's top left, once its size is known.
        std::vector<std::pair<NodeId, Vec2>> offsets;
        holder.size = Vec2(0);
        for (const AnyLayer& layer : layersInFileOrder()) {
            const MapLayer& common = commonOf(layer);
            const NodeId child = children.take(common.name);
            document_[child].active = common.visible;
            std::visit([&](const auto* own) { fill(child, *own); }, layer);
            if (!std::holds_alternative<const TileLayer*>(layer)) offsets.emplace_back(child, common.offset);
            holder.size = glm::max(holder.size, document_[child].size);
        }
        std::move(children).finish([](Node& saved) {
            return saved.findAny<TiledLayer>() != nullptr || saved.findAny<TiledObjectGroup>() != nullptr;
        });
        const Vec2 topLeft = holder.corner() + Vec2(0, holder.size.y);
        for (const auto& [child, offset] : offsets)
            placeAt(document_[child], topLeft + (offset + document_[child].size / 2.F) * Vec2(1, -1), Vec2(0.5F));
    }

private:
    using AnyLayer = std::variant<const TileLayer*, const ObjectLayer*, const ImageLayer*>;

    static const MapLayer& commonOf(const AnyLayer& layer) {
        return *std::visit([](const MapLayer* own) { return own; }, layer);
    }

    void warnNotDrawn(std::string_view what) const {
        document_[id_].problems.push_back({Warning::NotDrawn,
                                           fmt::format("{} in {} are not drawn, here or in the engine", what,
                                                       inQuotes(asset_.file.filename().string())),
                                           component_.origin.of("map")});
    }

    std::vector<AnyLayer> layersInFileOrder() const {
        std::vector<AnyLayer> layers;
        if (map_.orientation == TileMap::Orientation::Staggered) {
            warnNotDrawn("the staggered layers");
        } else if (map_.features.contains(TileMap::Feature::Chunks)) {
            warnNotDrawn("the infinite layers");
        } else {
            for (const TileLayer& layer : map_.layers) layers.emplace_back(&layer);
        }
        for (const ObjectLayer& layer : map_.objectLayers) layers.emplace_back(&layer);
        for (const ImageLayer& layer : map_.imageLayers) {
            if (!layer.image.empty()) layers.emplace_back(&layer);
        }
        if (std::erase_if(layers, [](const AnyLayer& layer) { return commonOf(layer).isInGroup; }) > 0)
            warnNotDrawn("the layers inside groups");
        std::ranges::sort(layers, {}, [](const AnyLayer& layer) {
            return std::pair(commonOf(layer).writtenAt.line, commonOf(layer).writtenAt.column);
        });
        return layers;
    }

    void fill(NodeId child, const TileLayer& layer) const {
        Node& node = document_[child];
        auto& tiles = findOrAdd<TiledLayer>(node);
        tiles.map = component_.map.asset;
        tiles.layer = static_cast<std::size_t>(&layer - map_.layers.data());
        tiles.culls = component_.culls;
        node.size = creatorLayerSize(map_, layer.cells);
        node.anchor = document_[id_].anchor;
    }

    void fill(NodeId child, const ImageLayer& layer) const {
        const SizedImage& image = asset_.images.at({map_.file, layer.image});
        showWhole(document_[child], image.wholeFrame(), image.size.vector());
        document_[child].color.a = toChannel(255 * layer.opacity);
    }

    void fill(NodeId child, const ObjectLayer& layer) const {
        Node& group = document_[child];
        findOrAdd<TiledObjectGroup>(group);
        group.size = creatorLayerSize(map_, map_.cells);
        ChildrenByName children(document_, child);
        for (const MapObject& object : layer.objects) {
            const std::optional<MapImage> image = imageOfTile(map_, object.tile.gid());
            if (!object.text && !image) continue;
            Node& node = document_[children.take((object.text ? "text" : "img") + object.id)];
            const Vec2 position = positionOf(object, group.size) - group.size / 2.F;
            if (object.text) {
                placeAt(node, position, {0, 1});
                showText(node, *object.text, object.size);
            } else {
                placeAt(node, position, {isIsometric() ? 0.5F : 0, 0});
                showTile(node, object, asset_.images.at(*image));
            }
            node.active = object.visible;
            node.angles = {0, 0, -object.rotation};
            node.color.a = toChannel(
                (document_.engine->ui.fadesSavedTileObjects ? static_cast<float>(node.color.a) : 255) * layer.opacity);
        }
        std::move(children).finish(isNamedAsMapObject);
    }

    bool isIsometric() const { return map_.orientation == TileMap::Orientation::Isometric; }

    /// Gives the position from the bottom left of the group.
    Vec2 positionOf(const MapObject& object, Vec2 groupSize) const {
        if (!isIsometric()) return {object.position.x, groupSize.y - object.position.y};
        const Vec2 cell = object.position / map_.cellSize.vector().y;
        const Vec2 cells = map_.cells.vector();
        return Vec2(cells.y + cell.x - cell.y, cells.x + cells.y - cell.x - cell.y) * map_.cellSize.vector() / 2.F;
    }

    Rect shownTexels(Tile tile, const Rect& texels) const {
        if (!document_.engine->insetsTiles) return texels;
        const Rect inset = insetTile(texels);
        // TMXTilesetInfo.rectForGID counts a collection's columns in its first image. A wider image gets none, and
        // so a corner that is not a number, which cc.rect turns to 0.
        const Tileset& tileset = *map_.tilesets[map_.tilesetOf(tile)].tileset;
        const bool isWider = tileset.firstTileWidth > 0 && texels.width > static_cast<float>(tileset.firstTileWidth);
        return isWider ? Rect{0, 0, inset.width, inset.height} : inset;
    }

    void showTile(Node& node, const MapObject& object, const SizedImage& image) const {
        const Rect texels = texelsOfTile(map_, object.tile.gid(), image.size).value_or(Rect{});
        AssetRef<FrameAsset> frame = image.frame(shownTexels(object.tile, texels));
        if (frame.asset) {
            auto flipped = std::make_shared<FrameAsset>(*frame.asset);
            flipped->flipped = {(object.tile.gidAndFlips & Tile::flipX) != 0,
                                (object.tile.gidAndFlips & Tile::flipY) != 0};
            frame.asset = std::move(flipped);
        }
        showWhole(node, std::move(frame), glm::mix(object.size, texels.size(), glm::equal(object.size, Vec2(0))));
    }

    static void showText(Node& node, const MapObject::Text& text, Vec2 size) {
        const auto alignOf = [](std::string_view name, std::string_view end) {
            return name == "center" ? Align::Center : name == end ? Align::End : Align::Start;
        };
        auto& label = findOrAdd<Label>(node);
        label.text = text.content;
        label.fontSize = text.size;
        label.lineHeight = size.y;
        label.overflow = CreatorLabelProps::Overflow::Shrink;
        label.align = alignOf(text.align, "right");
        label.verticalAlign = alignOf(text.verticalAlign, "bottom");
        node.color = text.color;
        node.size = size;
    }

    Document& document_;
    NodeId id_;
    const TiledMap& component_;
    const TileMapAsset& asset_;
    const TileMap& map_;
};

}  // namespace

void buildTiledMap(Document& document, NodeId id) {
    const auto* component = document[id].find<TiledMap>();
    if (component == nullptr) return;
    if (component->map.problem) document[id].problems.push_back(*component->map.problem);
    if (component->map.asset) TiledMapBuilder(document, id, *component).build();
}

void buildTiledMaps(Document& document) {
    for (NodeId id = 0; id < document.size(); ++id) buildTiledMap(document, id);
}

}  // namespace quadshot::ui
