#include "core/fix/atlas_seams.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_set>
#include <vector>

#include "core/analysis/footprint.h"
#include "core/check/clip_frames.h"

namespace quadshot {
namespace {

struct SpriteEdge {
    Vec2 from;
    Vec2 to;
    const Path* image;
    /// It is added to the distance.
    float handicap = 0;

    float distanceTo(Vec2 point) const {
        const Vec2 along = to - from;
        const float share = glm::dot(point - from, along) / std::max(glm::dot(along, along), 1e-6F);
        return glm::distance(point, from + along * std::clamp(share, 0.0F, 1.0F));
    }
};

std::vector<SpriteEdge> findSpriteEdges(const DrawList& list, const std::map<const Texture*, Path>& images) {
    std::vector<SpriteEdge> edges;
    forEachFootprint(list, [&](const Draw& draw, const Footprint& footprint) {
        const auto image = images.find(draw.material->texture);
        if (image == images.end()) return;
        for (const Command* command : list.commandsOf(draw)) {
            footprint.forEachOutline(*command, [&](std::span<const Vec2> corners) {
                for (std::size_t i = 0; i < corners.size(); ++i)
                    edges.push_back({corners[i], corners[(i + 1) % corners.size()], &image->second});
            });
        }
    });
    return edges;
}

std::set<Path> findTrimmedImages(const SceneDescription& scene, const FileSystem& files) {
    std::set<Path> images;
    for (const PackedPage& page : scene.packedPages) {
        for (const auto& [texture, frame] : page.frames) {
            const auto source = scene.imageSources.find(texture);
            if (source != scene.imageSources.end() && !frame.texels.contains(PixelBox::of(texture->size)))
                images.insert(files.realPath(source->second.file));
        }
    }
    return images;
}

/// It looks at some of the pixels, which are spread evenly over all that moved.
void blameNearestEdges(std::span<const Vec2> moved, std::span<SpriteEdge> edges, const std::set<Path>& trimmedImages,
                       std::set<Path>& seamed) {
    if (moved.empty()) return;
    // Where edges meet, that of a trimmed frame is the likely cause.
    constexpr float handicap = 8;
    for (SpriteEdge& edge : edges) edge.handicap = trimmedImages.contains(*edge.image) ? 0 : handicap;
    constexpr std::size_t samples = 2000;
    std::set<const Path*> blamed;
    for (std::size_t i = 0; i < moved.size(); i += moved.size() / samples + 1) {
        const auto distance = [&](const SpriteEdge& edge) { return edge.distanceTo(moved[i]) + edge.handicap; };
        blamed.insert(std::ranges::min_element(edges, {}, distance)->image);
    }
    for (const Path* image : blamed) seamed.insert(*image);
}

}  // namespace

std::set<Path> findImagesWithSeams(const Case& which, const std::set<Path>& packed, Loader& before, Loader& after,
                                   TileComparer& comparer) {
    // Each draw call then has the texture of one image.
    Settings flags = which.flags;
    flags.dynamicAtlas = false;
    Diagnostics discarded;
    LoadedScene was = before.load(which.file, flags, discarded);
    LoadedScene now = after.load(which.file, flags, discarded);
    std::map<const Texture*, Path> images;
    for (const auto& [texture, source] : was.description.imageSources) {
        if (Path image = before.files().realPath(source.file); packed.contains(image))
            images[texture] = std::move(image);
    }
    std::set<const Texture*> textures;
    for (const auto& [texture, image] : images) textures.insert(texture);
    std::set<int> frames;
    for (const FrameNumbers& numbers : {was.frames(), framesOfClips(was)})
        frames.insert(numbers.begin(), numbers.end());

    const std::set<Path> trimmedImages = findTrimmedImages(now.description, after.files());
    std::set<Path> seamed;
    std::unordered_set<Fingerprint> reported;
    for (const int number : frames) {
        const DrawList& list = was.director.advanceTo(number).list;
        std::vector<SpriteEdge> edges = findSpriteEdges(list, images);
        if (std::ranges::all_of(edges, [&](const SpriteEdge& edge) { return seamed.contains(*edge.image); })) continue;
        const DrawList& packedList = now.director.advanceTo(number).list;
        blameNearestEdges(comparer.findMovedPixels(list, packedList, textures, reported), edges, trimmedImages, seamed);
    }
    return seamed;
}

}  // namespace quadshot
