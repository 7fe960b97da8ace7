#include "core/record/self_check.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::record {
namespace {

/// Gives the largest difference between the mean colours of a block. Edges that lie a fraction of a pixel apart leave
/// it small.
int meanDifferenceIn(PixelBox block, const Image& one, const Image& other) {
    glm::ivec3 sum(0);
    for (int y = block.y0; y < block.y1; ++y) {
        for (int x = block.x0; x < block.x1; ++x) {
            const Color& a = one.at(x, y);
            const Color& b = other.at(x, y);
            sum += glm::ivec3(a.r - b.r, a.g - b.g, a.b - b.b);
        }
    }
    sum = glm::abs(sum);
    return std::max({sum.x, sum.y, sum.z}) / (block.width() * block.height());
}

}  // namespace

std::optional<PixelBox> findPictureDifference(const Image& engine, const Image& ours) {
    constexpr int side = 24;
    // One block that is plainly another is a difference, and so are many that are a little off.
    constexpr int plainLevels = 40;
    constexpr int slightLevels = 8;
    constexpr double slightShare = 0.01;
    const PixelBox whole = PixelBox::of(engine.size());
    if (ours.size() != engine.size()) return whole;
    PixelBox plain;
    PixelBox slight;
    std::size_t blocks = 0;
    std::size_t slightBlocks = 0;
    for (int y = 0; y < whole.y1; y += side) {
        for (int x = 0; x < whole.x1; x += side) {
            // The last block of a row overlaps the one before, as a thin one would show too much.
            const glm::ivec2 corner(std::min(x, std::max(whole.x1 - side, 0)),
                                    std::min(y, std::max(whole.y1 - side, 0)));
            const PixelBox block = PixelBox{corner.x, corner.y, corner.x + side, corner.y + side}.intersect(whole);
            const int levels = meanDifferenceIn(block, engine, ours);
            ++blocks;
            if (levels > plainLevels) plain = plain.unite(block);
            if (levels <= slightLevels) continue;
            slight = slight.unite(block);
            ++slightBlocks;
        }
    }
    if (static_cast<double>(slightBlocks) > slightShare * static_cast<double>(blocks)) return slight;
    return plain.empty() ? std::nullopt : std::optional(plain);
}

std::string describeFirstDifferentDraw(const LoadedScene& scene, std::span<const int> engine) {
    const DrawList& list = scene.director.frame().list;
    std::size_t first = 0;
    // The engine's own counter, which is ours too, gives a stencil other numbers than GL sees.
    const auto isSame = [&](const Draw& draw, int indices) {
        return !draw.state.stencil.drawsColor() || static_cast<int>(draw.vertices) == indices;
    };
    while (first < list.draws.size() && first < engine.size() && isSame(list.draws[first], engine[first])) ++first;
    if (engine.empty()) return "";
    if (first == list.draws.size()) return fmt::format("the engine goes on after draw call {}", first);
    const std::string path = shortened(scene.paths().of(list.commandsOf(list.draws[first]).front()->node));
    if (first == engine.size())
        return fmt::format("the engine has no draw call {}, which starts at {}", first + 1, path);
    return fmt::format("draw call {}, which starts at {}, has {} vertices here and {} in the engine", first + 1, path,
                       list.draws[first].vertices, engine[first]);
}

}  // namespace quadshot::record
