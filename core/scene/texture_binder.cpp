#include "core/scene/texture_binder.h"

#include <algorithm>

namespace quadshot {

void TextureBinder::useDynamicAtlas(const EngineProfile& engine) {
    DynamicAtlas::Options options;
    constexpr int gaps = 4;
    if (engine.packsTextOfAnySize) options.largestTextSide = options.pageSide - gaps;
    dynamicAtlas_.emplace(options);
    packsRepeating_ = engine.packsRepeatingTextures;
}

std::vector<const Texture*> TextureBinder::packTogether(std::span<const Texture* const> textures) {
    DynamicAtlas& atlas = chosenAtlases_.emplace_back(DynamicAtlas::Options{.largestSide = 2044, .maxPages = 1});
    std::vector<const Texture*> tallestFirst(textures.begin(), textures.end());
    std::ranges::stable_sort(tallestFirst, std::greater{}, [](const Texture* texture) { return texture->size.height; });
    for (const Texture* texture : tallestFirst) {
        if (const auto placement = atlas.place(*texture)) chosenPlacements_[texture] = *placement;
    }
    std::erase_if(tallestFirst, [&](const Texture* texture) { return !chosenPlacements_.contains(texture); });
    return tallestFirst;
}

std::optional<DynamicAtlas::Placement> TextureBinder::placementOf(const GeometryPart& part) {
    const Texture& texture = *part.material.texture;
    if (const auto chosen = chosenPlacements_.find(&texture); chosen != chosenPlacements_.end()) return chosen->second;
    const bool suits =
        part.packable && texture.packable && texture.filter == Filter::Linear && (packsRepeating_ || !texture.repeats);
    return dynamicAtlas_ && suits ? dynamicAtlas_->place(texture) : std::nullopt;
}

void TextureBinder::reserve(const Geometry& geometry) {
    for (const GeometryPart& part : geometry.parts) {
        if (part.material.texture != nullptr) placementOf(part);
    }
}

void TextureBinder::bind(Geometry& geometry) {
    if (std::exchange(geometry.isBound, true)) return;
    for (GeometryPart& part : geometry.parts) {
        Material material = part.material;
        if (material.texture != nullptr) {
            const bool canMerge = part.command(noNode, 0).canMerge();
            const auto placement = canMerge ? placementOf(part) : std::nullopt;
            if (placement) material.texture = placement->page;
            const Vec2 origin = placement ? placement->origin : Vec2(0);
            for (Vertex& vertex : part.vertices) vertex.uv = (vertex.uv + origin) / material.texture->size.vector();
        }
        part.boundMaterial = materials_.intern(material);
    }
}

}  // namespace quadshot
