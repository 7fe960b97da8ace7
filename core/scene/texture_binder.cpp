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

void TextureBinder::assignAtlasPage(const Texture& texture, int page) {
    if (!dynamicAtlas_ || assignedPlacements_.contains(&texture)) return;
    assignedPlacements_[&texture] = page > 0 ? dynamicAtlas_->placeOnPage(texture, page) : std::nullopt;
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

void TextureBinder::usePackedPage(const PackedPage& page) {
    const Texture& texture = packedPages_.emplace_back(page.makeTexture());
    if (page.atlasPage) assignAtlasPage(texture, *page.atlasPage);
    for (const auto& [source, frame] : page.frames) {
        const Vec4 rect(frame.texels.x0, frame.texels.y0, frame.texels.width(), frame.texels.height());
        packedFrames_[source].try_emplace({rect.x, rect.y, rect.z, rect.w}, OnPackedPage{&texture, frame});
    }
}

const TextureBinder::OnPackedPage* TextureBinder::packedFrameOf(const GeometryPart& part) const {
    const auto frames = packedFrames_.find(part.material.texture);
    if (!part.spriteFrame || frames == packedFrames_.end() || chosenPlacements_.contains(frames->first)) return nullptr;
    const Rect& rect = *part.spriteFrame;
    const auto same = frames->second.find({rect.x, rect.y, rect.width, rect.height});
    if (same != frames->second.end()) return &same->second;
    // A font takes its whole image, of which the frame may be trimmed.
    const bool isWhole = rect.origin() == Vec2(0) && rect.size() == frames->first->size.vector();
    return isWhole && frames->second.size() == 1 ? &frames->second.begin()->second : nullptr;
}

std::optional<DynamicAtlas::Placement> TextureBinder::placementOf(const GeometryPart& part) {
    const OnPackedPage* packed = packedFrameOf(part);
    const Texture& texture = packed != nullptr ? *packed->page : *part.material.texture;
    if (const auto chosen = chosenPlacements_.find(&texture); chosen != chosenPlacements_.end()) return chosen->second;
    // A skeleton or a trail draws from the image itself, even if a sprite has had it packed.
    const auto assigned =
        part.packable || part.spriteFrame ? assignedPlacements_.find(&texture) : assignedPlacements_.end();
    if (assigned != assignedPlacements_.end() && (assigned->second || !madePackable_.contains(&texture)))
        return assigned->second;
    const bool isPackable = (part.packable && texture.packable) || madePackable_.contains(&texture);
    const bool suits = isPackable && texture.filter == Filter::Linear && (packsRepeating_ || !texture.repeats);
    return dynamicAtlas_ && suits ? dynamicAtlas_->place(texture) : std::nullopt;
}

void TextureBinder::reserve(const Geometry& geometry) {
    for (const GeometryPart& part : geometry.parts) {
        if (part.material.texture != nullptr) placementOf(part);
    }
}

const Material* TextureBinder::internPasses(Material material) {
    if (material.nextPass != nullptr && material.nextPass->texture == nullptr) {
        Material next = *material.nextPass;
        next.texture = material.texture;
        material.nextPass = internPasses(next);
    }
    return materials_.intern(material);
}

void TextureBinder::bind(Geometry& geometry) {
    if (std::exchange(geometry.isBound, true)) return;
    if (dynamicAtlas_) dynamicAtlas_->seal();
    for (GeometryPart& part : geometry.parts) {
        Material material = part.material;
        if (material.texture != nullptr) {
            if (const OnPackedPage* packed = packedFrameOf(part)) {
                material.texture = packed->page;
                for (Vertex& vertex : part.vertices) vertex.uv = packed->frame.onPage(vertex.uv);
            }
            const bool canMerge = part.command(noNode, 0).canMerge();
            const auto placement = canMerge ? placementOf(part) : std::nullopt;
            if (placement) material.texture = placement->page;
            const Vec2 origin = placement ? placement->origin : Vec2(0);
            for (Vertex& vertex : part.vertices) vertex.uv = (vertex.uv + origin) / material.texture->size.vector();
        }
        part.boundMaterial = internPasses(material);
    }
}

}  // namespace quadshot
