#include "core/import/creator2/screen.h"

#include <algorithm>

#include <glm/trigonometric.hpp>

#include "core/base/limits.h"
#include "core/import/creator2/written.h"

namespace quadshot::creator {
namespace {

Json writeClear(const SavedComponent& camera) {
    const int flags = camera["clearFlags"].integer(6);
    Json clear = Json::Object{{"depth", (flags & 2) != 0}, {"stencil", (flags & 4) != 0}};
    if ((flags & 1) != 0) clear.set("color", toJson(toColor(camera["backgroundColor"], black)));
    return clear;
}

/// A camera takes no scale from its ancestors, which is why it is not written among them.
Json writeCamera(const SavedNode& node, const SavedComponent& camera, const Screen& screen) {
    const bool aligned = camera["alignWithScreen"].boolean(true);
    const float zoom = std::max(std::abs(camera.number("zoomRatio", 1)), 1e-3F);
    const Vec3 position = node.worldMatrix()[3];
    Vec3 angles = aligned ? Vec3(0) : node.angles;
    for (const SavedNode* above = node.parent; above != nullptr; above = above->parent) angles += above->angles;

    Written out(node.writtenAt);
    out.set("type", "Camera")
        .set("name", "@camera")
        .set("position", aligned ? toJson(Vec2(position)) : toJson(position))
        .setUnless("rotation3D", angles * Vec3(1, 1, -1), Vec3(0));
    const double mask = std::clamp(camera["cullingMask"].number(-1), -4e9, 5e9);
    out.set("flag", static_cast<std::uint32_t>(static_cast<std::int64_t>(mask)))
        .set("depth", camera.number("depth"))
        .set("clear", writeClear(camera));
    if (aligned || camera["ortho"].boolean(true)) {
        const Vec2 view = aligned
                              ? screen.shown
                              : screen.shown / screen.shown.y * 2.F * std::max(camera.number("orthoSize", 10), 1e-3F);
        out.set("projection", "orthographic").set("centered", true).set("viewSize", toJson(view / zoom));
    } else {
        out.set("fov", std::clamp(glm::degrees(2 * std::atan(std::tan(toRadians(camera.number("fov", 60)) / 2) / zoom)),
                                  0.01F, 179.F));
    }
    const float far = camera.number("farClip", 4096);
    out.set("near", aligned ? -4096 : std::min(camera.number("nearClip", 1), far - 1)).set("far", aligned ? 4096 : far);

    const Json& rect = camera["rect"];
    const Vec2 origin =
        screen.viewport.origin() + Vec2(toFloat(rect["x"]), toFloat(rect["y"])) * screen.viewport.size();
    const Vec2 size =
        glm::max(Vec2(toFloat(rect["width"], 1), toFloat(rect["height"], 1)), 0.F) * screen.viewport.size();
    out.setUnless("viewport", Rect{origin.x, origin.y, size.x, size.y}, Rect{0, 0, 1, 1});
    return out.json;
}

}  // namespace

Screen::Screen(const Design& design, std::optional<Size> size, const SourceLocation& location)
    : frame(size.value_or(Size{truncateToInt(design.size.x), truncateToInt(design.size.y)})), area(design.size) {
    if (design.size.x < 1 || design.size.y < 1)
        throw InputError(location, "the design resolution must be at least 1 x 1");
    checkImageSize(frame, location);
    const Vec2 ratio = frame.vector() / design.size;
    if (design.fitWidth && design.fitHeight) {
        const Vec2 share = glm::round(design.size * std::min(ratio.x, ratio.y)) / frame.vector();
        viewport = {(1 - share.x) / 2, (1 - share.y) / 2, share.x, share.y};
        shown = area;
    } else if (design.fitWidth || design.fitHeight) {
        shown = area = frame.vector() / (design.fitWidth ? ratio.x : ratio.y);
    } else {
        shown = frame.vector() / std::max(ratio.x, ratio.y);
    }
}

Json::Array writeCameras(SavedTree& tree, const SavedNode* canvas, const Screen& screen) {
    Json::Array cameras;
    for (const SavedNode& node : tree.nodes()) {
        const SavedComponent* camera = node.running ? node.find("cc.Camera") : nullptr;
        if (camera != nullptr && !(*camera)["targetTexture"].isObject())
            cameras.push_back(writeCamera(node, *camera, screen));
    }
    if (cameras.empty() && canvas != nullptr) {
        const Json added = Json::Object{{"depth", -1}, {"clearFlags", 7}};
        cameras.push_back(writeCamera(*canvas, {"cc.Camera", &added}, screen));
    }
    if (cameras.empty())
        tree.warn(Warning::NotDrawn, tree.top(),
                  "the scene has no active Camera or Canvas, so the engine draws nothing");
    return cameras;
}

}  // namespace quadshot::creator
