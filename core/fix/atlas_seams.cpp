#include "core/fix/atlas_seams.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <span>
#include <vector>

#include "core/analysis/advice.h"
#include "core/analysis/footprint.h"
#include "core/check/clip_frames.h"
#include "core/fix/verifier.h"

namespace quadshot {
namespace {

struct SpriteEdge {
    Vec2 from;
    Vec2 to;
    const Path* image;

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

/// They are the centres of pixels, with y up, and are spread evenly over all that moved.
std::vector<Vec2> sampleMovedPixels(const Image& before, const Image& after) {
    std::vector<Vec2> moved;
    if (before.size() != after.size()) return moved;
    for (int y = 0; y < before.size().height; ++y) {
        for (int x = 0; x < before.size().width; ++x) {
            const Color was = before.at(x, y);
            const Color now = after.at(x, y);
            if (was != now && std::max({std::abs(was.r - now.r), std::abs(was.g - now.g), std::abs(was.b - now.b),
                                        std::abs(was.a - now.a)}) > unnoticedLevels)
                moved.push_back(Vec2(x, before.size().height - 1 - y) + 0.5F);
        }
    }
    constexpr std::size_t samples = 2000;
    std::vector<Vec2> some;
    for (std::size_t i = 0; i < moved.size(); i += moved.size() / samples + 1) some.push_back(moved[i]);
    return some;
}

}  // namespace

std::set<Path> findImagesWithSeams(const Case& which, const std::set<Path>& packed, Loader& before, Loader& after,
                                   Backend& backend) {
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
    std::set<int> frames;
    for (const FrameNumbers& numbers : {was.frames(), framesOfClips(was)})
        frames.insert(numbers.begin(), numbers.end());

    const std::set<Path> trimmedImages = findTrimmedImages(now.description, after.files());
    std::set<Path> seamed;
    for (const int number : frames) {
        const DrawList& list = was.director.advanceTo(number).list;
        const std::vector<SpriteEdge> edges = findSpriteEdges(list, images);
        if (std::ranges::all_of(edges, [&](const SpriteEdge& edge) { return seamed.contains(*edge.image); })) continue;
        const Image expected = backend.paint(list);
        const Image actual = backend.paint(now.director.advanceTo(number).list);
        if (compareFrames(expected, actual).largest <= unnoticedLevels) continue;
        for (const Vec2 pixel : sampleMovedPixels(expected, actual)) {
            // Where edges meet, that of a trimmed frame is the likely cause.
            const auto distance = [&](const SpriteEdge& edge) {
                constexpr float handicap = 8;
                return edge.distanceTo(pixel) + (trimmedImages.contains(*edge.image) ? 0 : handicap);
            };
            seamed.insert(*std::ranges::min_element(edges, {}, distance)->image);
        }
    }
    return seamed;
}

}  // namespace quadshot
