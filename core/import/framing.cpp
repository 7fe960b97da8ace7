#include "core/import/framing.h"

#include <limits>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "core/runtime/director.h"
#include "core/scene/nodes/camera/camera_node.h"
#include "core/scene/nodes/clipping/clipping.h"

namespace quadshot {
namespace {

struct Extent {
    Vec2 min{std::numeric_limits<float>::max()};
    Vec2 max = -min;

    bool isEmpty() const { return min.x >= max.x || min.y >= max.y; }
    void add(const Extent& other) {
        if (!other.isEmpty()) *this = {glm::min(min, other.min), glm::max(max, other.max)};
    }
    /// Half a pixel that is outside covers no pixel's centre.
    bool liesIn(Vec2 center, Vec2 size) const {
        return glm::all(glm::lessThanEqual(glm::max(center - min, max - center), size / 2.F + 0.5F));
    }
};

Extent extentOf(const Command& command) {
    Extent extent;
    for (const Vertex& vertex : command.vertices) {
        const Vec2 point = command.model != nullptr ? transformPoint(*command.model, vertex.position) : vertex.position;
        extent = {glm::min(extent.min, point), glm::max(extent.max, point)};
    }
    return extent;
}

/// Around all that the scene draws and no mask hides, in the world.
Extent drawnExtent(const SceneDescription& scene) {
    Diagnostics discarded;
    Director director(scene, {.dynamicAtlas = false}, discarded);
    const NodeTree& tree = director.stage().tree;
    std::vector<Extent> extents(tree.size());
    for (const Command* command : director.advanceTo(scene.playback.settledFrame).list.commands) {
        if (tree[command->node].description->as<ClipProps>() == nullptr) extents[command->node].add(extentOf(*command));
    }
    // Children come after their parents.
    for (auto id = static_cast<NodeId>(tree.size() - 1); id > 0; --id) {
        const NodeDescription& node = *tree[id].description;
        Extent extent = extents[id];
        if (const auto* clip = node.as<ClipProps>(); clip != nullptr && !clip->inverted)
            extent = {glm::max(extent.min, extents[id + 1].min), glm::min(extent.max, extents[id + 1].max)};
        if (!node.isAttachment) extents[tree[id].parent].add(extent);
    }
    return extents[0];
}

}  // namespace

void framePrefab(SceneDescription& scene, const ui::Screen& screen, FramingFreedom freedom, Diagnostics& diagnostics) {
    if (scene.framingCamera == nullptr) return;
    const Extent drawn = drawnExtent(scene);
    Vec3& position = scene.framingCamera->transform.position;
    if (drawn.isEmpty() || drawn.liesIn(position, screen.shown)) return;

    // Whole pixels, so that what was sharp stays sharp.
    const Vec2 needed = glm::ceil(drawn.max) - glm::floor(drawn.min);
    const Vec2 shown = freedom.grows ? glm::max(screen.shown, needed) : screen.shown;
    if (freedom.moves)
        position = Vec3(glm::floor(drawn.min) - glm::floor((shown - needed) / 2.F) + shown / 2.F, position.z);
    if (freedom.grows) {
        constexpr float longestSide = 4096;
        const float zoom =
            std::min(1.F, std::max({longestSide, screen.shown.x, screen.shown.y}) / std::max(shown.x, shown.y));
        const Vec2 pixels = glm::max(glm::round(shown * zoom), 1.F);
        scene.size = {truncateToInt(pixels.x), truncateToInt(pixels.y)};
        CameraProps props = *scene.framingCamera->as<CameraProps>();
        props.camera.viewSize = shown;
        scene.framingCamera->setProps(props);
    }
    scene.isCroppedByFraming = !freedom.grows && !drawn.liesIn(position, shown);
    if (scene.isCroppedByFraming && freedom.moves) {
        diagnostics.note(
            Warning::CroppedPrefab, {scene.file},
            fmt::format("the prefab needs {} x {}, so the size that was given crops it", needed.x, needed.y));
    }
}

}  // namespace quadshot
