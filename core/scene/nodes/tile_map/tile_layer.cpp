#include "core/scene/nodes/tile_map/tile_layer.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/tile_map/tile_placement.h"

namespace quadshot {
namespace {

/// The engine's SHADER_NAME_POSITION_TEXTURE_ALPHA_TEST.
ShaderProps alphaTestShader(float threshold) {
    constexpr std::string_view code = R"(
varying vec4 v_fragmentColor;
varying vec2 v_texCoord;
void main() {{
    vec4 texel = texture2D(CC_Texture0, v_texCoord);
    if (texel.a <= {:.9f}) discard;
    gl_FragColor = texel * v_fragmentColor;
}}
)";
    return {.fragment = std::make_shared<const Source>(Source{"alpha test", fmt::format(code, threshold)})};
}

void addTile(GeometryPart& part, Vec3 origin, const Rect& texels, std::uint32_t flips, Color color) {
    const bool diagonal = (flips & Tile::flipDiagonal) != 0;
    part.addQuad({origin.x, origin.y, diagonal ? texels.height : texels.width, diagonal ? texels.width : texels.height},
                 texels, color);
    const std::span<Vertex, 4> quad = std::span(part.vertices).last<4>();
    for (Vertex& corner : quad) corner.position.z = origin.z;
    flipTile(quad, flips);
}

Geometry makeTileLayerGeometry(const TileLayerProps& props, const GeometryContext& context) {
    const TileMap& map = *props.map;
    const TileLayer& layer = map.layers[props.layer];
    const auto overhangs = [&](const Tileset& tileset) {
        return tileset.tileSize.width > map.cellSize.width || tileset.tileSize.height > map.cellSize.height ||
               (map.orientation == TileMap::Orientation::Hexagonal && tileset.tileOffset != Vec2(0));
    };
    const VertexZ z = VertexZ::of(layer);
    const ShaderProps shader = z.automatic ? alphaTestShader(z.alphaThreshold) : ShaderProps{};

    Geometry geometry;
    std::map<std::size_t, std::size_t> openParts;
    bool mayOverlap = false;
    bool warned = false;
    for (const Tile& tile : tilesInDrawingOrder(map, layer)) {
        const std::size_t index = map.tilesetOf(tile);
        const Texture& texture = *props.textures.at(index);
        const std::optional<Rect> texels = tileTexels(tile, map.tilesets[index], texture.size);
        if (!texels && !std::exchange(warned, true)) {
            context.warn(Warning::RectOutsideImage,
                         fmt::format("tile id {} lies past the end of {}", tile.gid(), inQuotes(texture.name)));
        }
        // Tiles that keep to their cells can be grouped by tileset. Others keep their order.
        mayOverlap = mayOverlap || overhangs(*map.tilesets[index].tileset);
        if (!openParts.contains(index) || (mayOverlap && openParts[index] != geometry.parts.size() - 1)) {
            openParts[index] = geometry.parts.size();
            geometry.parts.push_back(context.texturedPart(CommandKind::Batch, texture, {}, shader));
        }
        GeometryPart& part = geometry.parts[openParts[index]];
        const Color color = part.tint(white, 0, {255, 255, 255, toChannel(255 * layer.opacity)});
        addTile(part, Vec3(tileOrigin(map, layer, tile), z.at(map, layer, tile)), texels.value_or(Rect{}),
                tile.gidAndFlips, color);
    }
    for (GeometryPart& part : geometry.parts) part.tint = tints::none;
    return geometry;
}

}  // namespace

void flipTile(std::span<Vertex, 4> quad, std::uint32_t flips) {
    const auto swap = [&](std::size_t a, std::size_t b) { std::swap(quad[a].uv, quad[b].uv); };
    if ((flips & Tile::flipDiagonal) != 0) swap(1, 2);
    if ((flips & Tile::flipX) != 0) {
        swap(0, 2);
        swap(1, 3);
    }
    if ((flips & Tile::flipY) != 0) {
        swap(0, 1);
        swap(2, 3);
    }
}

RendererFactory TileLayerProps::prepare(BuildContext& context) const {
    return context.drawing(makeTileLayerGeometry(*this, context.geometry));
}

}  // namespace quadshot
