#include "core/scene/nodes/tile_map/tile_map_warnings.h"

#include <set>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

void warnAboutFeature(TileMap::Feature feature, const SourceLocation& at, Diagnostics& diagnostics) {
    const auto beyondEngine = [&](std::string_view what) {
        diagnostics.warn(Warning::BeyondEngine, at,
                         fmt::format("{} are drawn as Tiled draws them; the engine does not", what));
    };
    switch (feature) {
        case TileMap::Feature::Groups: beyondEngine("layer groups"); break;
        case TileMap::Feature::LayerOffsets: beyondEngine("layer offsets"); break;
        case TileMap::Feature::Chunks: beyondEngine("infinite maps (chunks)"); break;
        case TileMap::Feature::TintColors:
            diagnostics.warn(Warning::NotDrawn, at, "layer tint colours are not drawn, here or in the engine");
            break;
        case TileMap::Feature::Objects:
            diagnostics.note(Warning::NotDrawn, {at.file},
                             "object layers are data: they are not drawn, here or in the engine");
            break;
    }
}

/// Returns the indices of the tilesets that the visible layers use.
std::set<std::size_t> warnAboutLayers(const TileMap& map, Diagnostics& diagnostics) {
    std::set<std::size_t> usedByAny;
    for (const TileLayer& layer : map.layers) {
        if (!layer.visible) continue;
        std::set<std::size_t> used;
        for (const Tile& tile : layer.tiles) used.insert(map.tilesetOf(tile));
        if (used.size() > 1) {
            diagnostics.warn(
                Warning::BeyondEngine, {map.file, layer.writtenAt},
                fmt::format("layer {} uses {} tilesets: each is drawn and counted here, but the engine uses only one",
                            inQuotes(layer.name), used.size()));
        }
        usedByAny.merge(used);
        const auto z = layer.properties.find("cc_vertexz");
        if (z != layer.properties.end() && z->second != "automatic" && !parseNumber(z->second)) {
            diagnostics.warn(Warning::IgnoredKey, {map.file, layer.writtenAt},
                             "cc_vertexz must be a number or \"automatic\", not " + inQuotes(z->second));
        }
    }
    return usedByAny;
}

}  // namespace

void warnAboutTileMap(const TileMap& map, Diagnostics& diagnostics) {
    if (map.orientation == TileMap::Orientation::Staggered &&
        (map.staggerAxis == TileMap::Axis::X || map.staggerIndex == TileMap::Parity::Even)) {
        // TMXLayer::getPositionForStaggeredAt
        diagnostics.warn(Warning::TileMapQuirk, {map.file, map.writtenAt},
                         "the engine shifts the odd rows of a staggered map, whatever staggeraxis and staggerindex "
                         "say, and it is drawn so here");
    }
    for (const auto& [feature, position] : map.features) warnAboutFeature(feature, {map.file, position}, diagnostics);
    if (!map.imageLayers.empty()) {
        diagnostics.warn(Warning::NotDrawn, {map.file, map.imageLayers[0].writtenAt},
                         "image layers are not drawn, here or in the engine");
    }
    for (const std::size_t index : warnAboutLayers(map, diagnostics)) {
        const Tileset& tileset = *map.tilesets[index].tileset;
        const SourceLocation at{map.file, map.tilesets[index].writtenAt};
        if (tileset.hasTransparentColor) {
            diagnostics.warn(Warning::NotDrawn, at,
                             "a tileset's transparent colour (trans) is ignored, here and in the engine");
        }
        if (tileset.tileOffset != Vec2(0) && map.orientation != TileMap::Orientation::Hexagonal) {
            // Only TMXLayer::getPositionForHexAt reads it.
            diagnostics.warn(
                Warning::TileMapQuirk, at,
                "the engine uses a tileset's tileoffset only on hexagonal maps, so it is ignored here too");
        }
    }
}

}  // namespace quadshot
