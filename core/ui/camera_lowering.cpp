#include "core/ui/camera_lowering.h"

#include <glm/trigonometric.hpp>

#include "core/scene/nodes/camera/camera_node.h"
#include "core/ui/number_check.h"

namespace quadshot::ui {
namespace {

quadshot::Camera lensOf(const Camera& camera, const Screen& screen, const NumberCheck& check) {
    constexpr float alignedDepth = 4096;
    const bool aligned = camera.alignsWithScreen;
    const float zoom = std::max(std::abs(camera.zoom), 1e-3F);
    quadshot::Camera lens;
    lens.flags = camera.cullingMask;
    lens.depth = check(camera.depth, "depth");
    lens.clear = camera.clear;
    if (aligned || camera.orthographic) {
        const Vec2 view =
            aligned ? screen.shown : screen.shown / screen.shown.y * 2.F * std::max(camera.orthoSize, 1e-3F);
        lens.orthographic = lens.centered = true;
        lens.viewSize = check(view / zoom, "zoom");
    } else {
        lens.fov = std::clamp(glm::degrees(2 * std::atan(std::tan(toRadians(camera.fov) / 2) / zoom)), 0.01F, 179.F);
    }
    lens.near = aligned ? -alignedDepth : check(std::min(camera.near, camera.far - 1), "near");
    lens.far = aligned ? alignedDepth : check(camera.far, "far");

    const Vec2 origin = screen.viewport.origin() + camera.viewport.origin() * screen.viewport.size();
    const Vec2 size = glm::max(camera.viewport.size(), 0.F) * screen.viewport.size();
    lens.viewport = check(Rect{origin.x, origin.y, size.x, size.y}, "viewport");
    return lens;
}

void addCamera(const Document& document, NodeId id, const Camera& camera, const Screen& screen,
               SceneDescription& scene) {
    const Node& node = document[id];
    Vec3 position = document.worldMatrix(id)[3];
    if (camera.alignsWithScreen) position.z = 0;
    Vec3 angles = camera.alignsWithScreen ? Vec3(0) : node.angles;
    for (NodeId above = node.parent; above != noNode; above = document[above].parent) angles += document[above].angles;

    NodeDescription& out = *scene.root->children.emplace_back(&scene.addNode(node.usedAt));
    const NumberCheck check(document, id, node.origin);
    out.name = "@camera";
    out.transform.position = check(position, "position");
    out.transform.rotation = check(angles * Vec3(1, 1, -1), "angles");
    CameraProps props;
    props.camera = lensOf(camera, screen, NumberCheck(document, id, camera.origin));
    out.setProps(props);
}

}  // namespace

void lowerCameras(const Document& document, const Screen& screen, SceneDescription& scene, Diagnostics& diagnostics) {
    bool hasCamera = false;
    for (const NodeId id : document.activeNodes()) {
        const Camera* camera = document[id].find<Camera>();
        if (camera != nullptr) addCamera(document, id, *camera, screen, scene);
        hasCamera = hasCamera || camera != nullptr;
    }
    if (hasCamera) return;
    if (screen.canvas == noNode) {
        document.report(Document::top,
                        {Warning::NotDrawn, "the scene has no active Camera or Canvas, so the engine draws nothing"},
                        diagnostics);
        return;
    }
    Camera added;
    added.depth = -1;
    added.clear.color = black;
    addCamera(document, screen.canvas, added, screen, scene);
}

}  // namespace quadshot::ui
