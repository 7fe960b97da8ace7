#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/material_keys.h"
#include "core/scene/nodes/creator_tile_layer/creator_tile_layer.h"

namespace quadshot {

void CreatorTileLayerProps::findTextures(const std::function<const Texture*(const MapImage&)>& open) {
    std::map<MapImage, const Texture*> opened;
    for (const std::uint32_t gid : tilesShownBy(*map, map->layers[layer])) {
        const std::optional<MapImage> image = imageOfTile(*map, gid);
        if (!image) continue;
        if (!opened.contains(*image)) opened[*image] = open(*image);
        if (const Texture* texture = opened[*image]) textures[gid] = texture;
    }
}

void readCreatorTileLayer(const NodeReadContext& in) {
    Fields& fields = in.fields;
    CreatorTileLayerProps props;
    props.file = in.assets.locate(fields.need("file"));
    props.map = loadCreatorTileMap(props.file, in.assets.store());
    const bool isStaggered = props.map->orientation == TileMap::Orientation::Staggered;
    if (isStaggered || props.map->features.contains(TileMap::Feature::Chunks)) {
        fields.need("file").fail(fmt::format("Creator does not draw {} map such as {}; use a TileMap",
                                             isStaggered ? "a staggered" : "an infinite",
                                             inQuotes(props.file.filename().string())));
    }
    props.layer = static_cast<std::size_t>(fields.integer("layer", 0, 0));
    if (props.layer >= props.map->layers.size()) {
        fields.object().fail(fmt::format("there is no layer {}, as {} has {}", props.layer,
                                         inQuotes(props.file.filename().string()),
                                         counted(props.map->layers.size(), "tile layer")));
    }
    const TileLayer& layer = props.map->layers[props.layer];
    in.assets.countVertices(4 * layer.tiles.size(), fields.object());
    props.findTextures([&](const MapImage& image) { return &in.assets.textureBeside(image.namedIn, image.name); });
    if (const auto trims = fields.find("trims")) {
        for (const auto& [image, rect] : trims->entries()) props.trims[image] = rect.rect();
    }
    props.blend = readBlend(fields, straightAlpha).value_or(straightAlpha);
    props.shader = readShader(in);
    props.culls = fields.flag("culling", true);
    in.node.transform.contentSize = creatorLayerSize(*props.map, layer.cells);
    in.node.setProps(std::move(props));
}

void CreatorTileLayerProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file)).set("layer", layer).setUnless("culling", culls, true);
    Json rects = Json::Object{};
    for (const auto& [image, trim] : trims) rects.set(image, Json::Array{trim.x, trim.y, trim.width, trim.height});
    if (!trims.empty()) out.set("trims", rects);
    writeBlend(out, blend, straightAlpha);
    writeShader(out, shader);
    out.defaultTransform.contentSize = creatorLayerSize(*map, map->layers[layer].cells);
}

}  // namespace quadshot
