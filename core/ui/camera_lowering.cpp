#include "core/ui/camera_lowering.h"

#include <glm/trigonometric.hpp>

#include "core/base/portable_math.h"
#include "core/base/quaternion.h"
#include "core/scene/nodes/camera/camera_node.h"
#include "core/ui/number_check.h"
#include "core/ui/rotation.h"

namespace quadshot::ui {
namespace {

float zoomOf(const Camera& camera) {
    return std::max(std::abs(camera.zoom), 1e-3F);
}

Vec2 viewShapeOf(const Camera& camera, const Screen& screen) {
    const Vec2 size = glm::max(camera.viewport.size(), 0.F) * screen.viewport.size();
    return camera.fitsViewport && size.x * size.y > 0 ? screen.shown * size : screen.shown;
}

quadshot::Camera sceneCameraOf(const Camera& camera, const Screen& screen, const NumberCheck& check) {
    quadshot::Camera lowered;
    lowered.flags = camera.cullingMask;
    lowered.depth = static_cast<float>(camera.depth);
    lowered.clear = camera.clear;
    const Vec2 origin = screen.viewport.origin() + camera.viewport.origin() * screen.viewport.size();
    const Vec2 size = glm::max(camera.viewport.size(), 0.F) * screen.viewport.size();
    lowered.viewport = check(Rect{origin.x, origin.y, size.x, size.y}, "viewport");
    lowered.clear.viewportOnly = camera.fitsViewport && lowered.viewport != Rect{0, 0, 1, 1};

    const bool aligned = camera.alignsWithScreen;
    if (aligned || camera.orthographic) {
        lowered.orthographic = lowered.centered = true;
        lowered.viewSize = check(orthographicViewOf(camera, screen), "zoom");
    } else {
        const Vec2 shape = viewShapeOf(camera, screen);
        const float spread =
            math::tan(toRadians(camera.fov) / 2) / zoomOf(camera) * (camera.fovIsHorizontal ? shape.y / shape.x : 1);
        lowered.fov = std::clamp(glm::degrees(2 * math::atan(spread)), 0.01F, 179.F);
        if (lowered.clear.viewportOnly) lowered.aspect = check(shape.x / shape.y, "viewport");
    }
    constexpr float alignedDepth = 4096;
    lowered.near = aligned ? -alignedDepth : check(std::min(camera.near, camera.far - 1), "near");
    lowered.far = aligned ? alignedDepth : check(camera.far, "far");
    return lowered;
}

/// Gives the angles of the node and its ancestors together, without their scales.
Vec3 worldAngles(const Document& document, NodeId id) {
    Vec3 sum(0);
    glm::dquat rotation(1, 0, 0, 0);
    int turnedNodes = 0;
    bool isFlat = true;
    for (NodeId at = id; at != noNode; at = document[at].parent) {
        const Vec3& angles = document[at].angles;
        sum += angles;
        rotation = quaternionOf(glm::radians(glm::dvec3(angles))) * rotation;
        turnedNodes += angles != Vec3(0);
        isFlat = isFlat && Vec2(angles) == Vec2(0);
    }
    // The sum is exact where it holds.
    return isFlat || turnedNodes == 1 ? sum : anglesOf(rotation);
}

Screen screenOf(const Texture& target) {
    Screen screen;
    screen.frame = target.size;
    screen.shown = target.size.vector();
    return screen;
}

/// Gives null, with a warning, if what the camera names is no render texture.
const Texture* targetOf(NodeId id, const Camera& camera, AssetLowering& assets) {
    const FrameAsset* frame = camera.target.asset.get();
    if (frame != nullptr && frame->image->targetSize) return assets.texture(*frame->image, id);
    const std::string why = camera.target.problem ? camera.target.problem->message : "its target is no render texture";
    assets.report(id, {Warning::NotDrawn, "the Camera is left out: " + why, camera.origin.of("target")});
    return nullptr;
}

LoweredCamera addCamera(const Document& document, NodeId id, const Camera& camera, const Screen& screen,
                        SceneDescription& scene, const Texture* target = nullptr) {
    NodeDescription& out = *scene.root->children.emplace_back(&scene.addNode(document[id].usedAt));
    const LoweredCamera lowered{id, camera.alignsWithScreen, &out};
    out.name = "@camera";
    out.transform = placementOf(document, lowered);
    CameraProps props;
    props.camera =
        sceneCameraOf(camera, target != nullptr ? screenOf(*target) : screen, NumberCheck(document, id, camera.origin));
    props.camera.target = target;
    props.showsSky = camera.showsSky;
    out.setProps(props);
    return lowered;
}

/// Creator 3 saves priorities near 2^30, which a float cannot tell apart. Only their order matters.
void rankIfTooDeep(std::vector<std::pair<NodeId, Camera>>& cameras) {
    constexpr double largestExact = 1 << 24;
    std::vector<double> depths;
    depths.reserve(cameras.size());
    for (const auto& [id, camera] : cameras) depths.push_back(camera.depth);
    std::ranges::sort(depths);
    if (depths.empty() || std::max(-depths.front(), depths.back()) <= largestExact) return;
    for (auto& [id, camera] : cameras)
        camera.depth = static_cast<double>(std::ranges::lower_bound(depths, camera.depth) - depths.begin());
}

}  // namespace

Vec2 orthographicViewOf(const Camera& camera, const Screen& screen) {
    const Vec2 shape = viewShapeOf(camera, screen);
    const Vec2 view =
        camera.alignsWithScreen ? screen.shown : shape / shape.y * 2.F * std::max(camera.orthoSize, 1e-3F);
    return view / zoomOf(camera);
}

Transform placementOf(const Document& document, const LoweredCamera& camera) {
    const Node& node = document[camera.node];
    Vec3 position = document.worldMatrix(camera.node)[3];
    if (camera.alignsWithScreen) position.z = 0;
    const Vec3 angles = worldAngles(document, camera.alignsWithScreen ? node.parent : camera.node);
    const NumberCheck check(document, camera.node, node.origin);
    return {.position = check(position, "position"), .rotation = check(angles * Vec3(1, 1, -1), "angles")};
}

std::vector<LoweredCamera> lowerCameras(const Document& document, const Screen& screen, SceneDescription& scene,
                                        AssetLowering& assets) {
    Diagnostics& diagnostics = assets.sceneAssets().diagnostics();
    std::vector<std::pair<NodeId, Camera>> cameras;
    for (const NodeId id : document.activeNodes()) {
        if (const auto* camera = document[id].find<Camera>()) cameras.emplace_back(id, *camera);
    }
    rankIfTooDeep(cameras);
    std::vector<LoweredCamera> lowered;
    lowered.reserve(cameras.size() + 1);
    for (const auto& [id, camera] : cameras) {
        const Texture* target = camera.target.isSet() ? targetOf(id, camera, assets) : nullptr;
        if (camera.target.isSet() && target == nullptr) continue;
        lowered.push_back(addCamera(document, id, camera, screen, scene, target));
        if (camera.showsSky)
            document.report(
                id, {Warning::NotDrawn, "the sky is counted, but its picture is not drawn", camera.origin.object},
                diagnostics);
    }
    const bool needsFramingCamera = screen.canvas == Document::top && document.engine->ui.needsRenderRoot;
    if (!cameras.empty() && !needsFramingCamera) return lowered;
    if (screen.canvas == noNode) {
        document.report(Document::top,
                        {Warning::NotDrawn, "the scene has no active Camera, so the engine draws nothing"},
                        diagnostics);
        return lowered;
    }
    Camera added;
    added.depth = -1;
    added.clear.color = scene.playback.clearColor;
    lowered.push_back(addCamera(document, screen.canvas, added, screen, scene));
    if (screen.canvas == Document::top) scene.framingCamera = lowered.back().description;
    return lowered;
}

}  // namespace quadshot::ui
