#include "core/scene/nodes/creator_tile_layer/creator_tile_layer.h"

#include <limits>
#include <unordered_map>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/exact_time.h"
#include "core/scene/nodes/creator_tile_layer/tile_grid.h"
#include "core/scene/nodes/tile_map/tile_layer.h"
#include "core/scene/renderer.h"

namespace quadshot {
namespace {

/// The copies of a layer share this.
struct SharedTiles {
    /// This is a tile that the layer can show.
    struct Picture {
        /// This is the part of `materials` for the tile's tileset. In a collection, each image is a tileset of its own.
        std::size_t part;
        Rect box;
        /// The coordinates run from 0 to 1.
        Rect uv;
    };

    TileGrid grid;
    /// These parts have no vertices.
    Geometry materials{};
    std::unordered_map<std::uint32_t, Picture> pictures{};
    std::map<std::uint32_t, std::vector<TileAnimationFrame>> animations{};
};

SharedTiles makeSharedTiles(const CreatorTileLayerProps& props, const GeometryContext& context) {
    const TileMap& map = *props.map;
    SharedTiles shared{.grid = {map, map.layers[props.layer]}};
    std::map<std::pair<std::size_t, const Texture*>, std::size_t> parts;
    for (const auto& [gid, texture] : props.textures) {
        const std::optional<Rect> texels = texelsOfTile(map, gid, texture->size);
        if (!texels) {
            context.warn(Warning::RectOutsideImage,
                         fmt::format("tile id {} lies past the end of {}", gid, inQuotes(texture->name)));
            continue;
        }
        const std::size_t tileset = map.tilesetOf({.gidAndFlips = gid});
        const auto [part, isNew] = parts.try_emplace({tileset, texture}, parts.size());
        if (isNew)
            shared.materials.parts.push_back(
                context.texturedPart(CommandKind::Batch, *texture, props.blend, props.shader));

        const Vec2 offset = map.tilesets[tileset].tileset->tileOffset * Vec2(1, -1);
        const auto trim = props.trims.find(imageOfTile(map, gid).value().name);
        const Rect taken = trim != props.trims.end() ? trimmedTile(*texels, texture->size, trim->second) : *texels;
        if (taken != *texels) {
            context.warn(Warning::TrimmedTileset,
                         fmt::format("the sprite frame of {} is trimmed, so the engine takes its tiles from the wrong "
                                     "place; set its Trim Type to None",
                                     inQuotes(trim->first)));
        }
        const Rect inset = context.engine.insetsTiles ? insetTile(taken) : taken;
        const Vec2 size = texture->size.vector();
        shared.grid.allowFor(texels->size(), offset);
        shared.pictures[gid] = {
            .part = part->second,
            .box = {offset.x, offset.y, texels->width, texels->height},
            .uv = {inset.x / size.x, inset.y / size.y, inset.width / size.x, inset.height / size.y}};
        if (auto frames = animationOfTile(map, gid); !frames.empty()) shared.animations[gid] = std::move(frames);
    }
    return shared;
}

constexpr PixelBox everyCell{std::numeric_limits<int>::min(), std::numeric_limits<int>::min(),
                             std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};

PixelBox cellsInView(const TileGrid& grid, const View& view, const Affine& world) {
    // The layer is flat, so three columns and rows of the matrix take it to the screen.
    const Mat4 toClip = view.viewProjection * Mat4(world);
    const auto column = [&](int i) { return Vec3(toClip[i].x, toClip[i].y, toClip[i].w); };
    const glm::mat3 toLayer = glm::inverse(glm::mat3(column(0), column(1), column(3)));
    Vec2 low(std::numeric_limits<float>::max());
    Vec2 high = -low;
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        const Vec3 point = toLayer * Vec3(corner, 1);
        // The view reaches the horizon, or the layer has no area.
        if (!(point.z > 0) || !std::isfinite(point.x + point.y + point.z)) return everyCell;
        // Rounding must not take an edge of the view that lies on a cell's edge into the cell before.
        constexpr float steps = 64;
        const Vec2 rounded = glm::round(Vec2(point) / point.z * steps) / steps;
        low = glm::min(low, rounded);
        high = glm::max(high, rounded);
    }
    return grid.cellsNear(low, high);
}

class CreatorTileRenderer : public Renderer {
public:
    CreatorTileRenderer(const CreatorTileLayerProps& props, SharedTiles& shared) : props_(props), shared_(shared) {
        for (const auto& [gid, frames] : shared.animations) clocks_[gid] = {};
    }

    void animate(NodeTree& tree, float dt) {
        for (auto& [gid, clock] : clocks_) {
            const std::vector<TileAnimationFrame>& frames = shared_.animations.at(gid);
            clock.seconds += exactStep(dt);
            if (clock.seconds <= frames[clock.frame].seconds) continue;
            clock = {.frame = (clock.frame + 1) % frames.size()};
            isStale_ = tree.structureChanged = true;
        }
    }

    void refresh(RenderContext& context, const Node& /*node*/, FlowFlags /*changes*/) override {
        isStale_ = true;
        context.rebuildList();
    }

    void render(RenderContext& context, const Node& node) override {
        if (!context.takes(node) || shared_.materials.parts.empty()) return;
        context.binder.bind(shared_.materials);
        // The engine culls once, for the first camera that sees the layer.
        if ((node.cameraMask & context.camera.view.cameraFlags) != 0 && culledAt_ != context.visit) {
            culledAt_ = context.visit;
            const PixelBox cells =
                props_.culls ? cellsInView(shared_.grid, context.camera.view, node.world) : everyCell;
            if (isStale_ || cells != cells_) makeCommands(context, node, cells);
        }
        if (culledAt_ == context.visit && !commands_.empty()) {
            for (const Command& command : commands_) context.submit(node, &command);
        } else {
            batchEnd_ = shared_.materials.parts[0].command(context.tree.idOf(node), node.cameraMask);
            context.submit(node, &batchEnd_);
        }
    }

private:
    struct Clock {
        std::size_t frame = 0;
        double seconds = 0;
    };

    /// Gives null if the tile has no picture.
    const SharedTiles::Picture* pictureOf(std::uint32_t gid) const {
        if (const auto clock = clocks_.find(gid); clock != clocks_.end())
            gid = shared_.animations.at(gid)[clock->second.frame].tile;
        const auto found = shared_.pictures.find(gid);
        return found != shared_.pictures.end() ? &found->second : nullptr;
    }

    static Color colorOf(const RenderContext& context, const Node& node) {
        Color color = node.displayedColor;
        if (context.engine.tilesTakeOnlyParentOpacity && node.inheritsOpacity)
            color.a = modulate(node.color.a, context.tree[node.parent].color.a);
        return color;
    }

    void makeCommands(const RenderContext& context, const Node& node, const PixelBox& cells) {
        // This is as many tiles as 65,535 indices hold.
        constexpr std::size_t tilesInADraw = 10'922;
        const Color color = colorOf(context, node);
        std::vector<std::pair<std::size_t, std::size_t>> partsAndTiles;
        quads_.vertices.clear();
        for (const auto& [cell, corner, gidAndFlips] : shared_.grid.entries()) {
            if (!cells.contains({cell.x, cell.y, cell.x + 1, cell.y + 1})) continue;
            const SharedTiles::Picture* picture = pictureOf(Tile{.gidAndFlips = gidAndFlips}.gid());
            if (picture == nullptr) continue;
            if (partsAndTiles.empty() || partsAndTiles.back().first != picture->part ||
                partsAndTiles.back().second == tilesInADraw)
                partsAndTiles.emplace_back(picture->part, 0);
            ++partsAndTiles.back().second;
            const Rect& box = picture->box;
            quads_.addQuad({corner.x + box.x, corner.y + box.y, box.width, box.height}, picture->uv, color);
            flipTile(std::span(quads_.vertices).last<4>(), gidAndFlips);
        }

        commands_.clear();
        std::span<const Vertex> rest = quads_.vertices;
        for (const auto& [part, tiles] : partsAndTiles) {
            const GeometryPart& material = shared_.materials.parts[part];
            Command& command = commands_.emplace_back(material.command(context.tree.idOf(node), node.cameraMask));
            command.vertices = rest.first(4 * tiles);
            command.model = &node.world;
            command.engineIndexCount =
                material.engineIndexCount.value_or(static_cast<std::uint32_t>(quadIndices.size() * tiles));
            command.changedAt = context.visit;
            rest = rest.subspan(4 * tiles);
        }
        cells_ = cells;
        isStale_ = false;
    }

    const CreatorTileLayerProps& props_;
    SharedTiles& shared_;
    std::map<std::uint32_t, Clock> clocks_;
    PixelBox cells_;
    bool isStale_ = true;
    std::uint32_t culledAt_ = 0;
    GeometryPart quads_;
    std::vector<Command> commands_;
    /// It has no vertices, and ends the batch where no tile is in view.
    Command batchEnd_;
};

}  // namespace

RendererFactory CreatorTileLayerProps::prepare(BuildContext& context) const {
    context.charge(limits::vertices, 4 * static_cast<double>(map->layers[layer].tiles.size()));
    return
        [this, shared = std::make_shared<SharedTiles>(makeSharedTiles(*this, context.geometry))](BuildContext& copy) {
            auto* tiles = &copy.attach<CreatorTileRenderer>(*this, *shared);
            const auto animate = [tiles](NodeRef target, float dt) { tiles->animate(*target.tree, dt); };
            if (!shared->animations.empty()) copy.components.emplace_back(copy.id, Component{.update = animate});
        };
}

}  // namespace quadshot
