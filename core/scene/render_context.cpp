#include "core/scene/render_context.h"

#include <cmath>

#include <glm/common.hpp>

namespace quadshot {

RenderContext::RenderContext(NodeTree& nodes, const EngineProfile& engine, Size frame, MaterialTable& materials,
                             std::string file, Diagnostics& diagnostics)
    : tree(nodes),
      paths(nodes),
      engine(engine),
      frameSize(frame),
      defaultCamera(defaultCameraView(frame)),
      binder(materials),
      file_(std::move(file)),
      diagnostics_(diagnostics) {}

bool RenderContext::isOnScreen(const Node& node) const {
    const Vec2 half = node.transform.contentSize / 2.F;
    const Vec2 right = Vec2(node.world[0]) * half.x;
    const Vec2 up = Vec2(node.world[1]) * half.y;
    const Vec2 reach(std::abs(right.x) + std::abs(up.x), std::abs(right.y) + std::abs(up.y));

    const Vec4 clip = defaultCamera.view.viewProjection * Vec4(transformPoint(node.world, Vec3(half, 0)), 1);
    const Vec2 frame = frameSize.vector();
    // Nearly every node is plainly inside, which takes no division to tell.
    if (std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w && reach.x + reach.y >= 0) return true;
    const Vec2 centre = (Vec2(clip) / clip.w + 1.F) * 0.5F * frame;
    return centre.x >= -reach.x && centre.x <= frame.x + reach.x && centre.y >= -reach.y &&
           centre.y <= frame.y + reach.y;
}

void RenderContext::submit(const Node& node, decltype(Submission::what) what, float globalZ) {
    if (muted > 0) return;
    const Vec3& origin = node.world[3];
    const Mat4& toCamera = camera.worldToCamera;
    const Submission submission{
        what, globalZ,
        -(toCamera[0].z * origin.x + toCamera[1].z * origin.y + toCamera[2].z * origin.z + toCamera[3].z),
        node.sortingOrder};
    submitInLayer(submission, node.layer);
}

void RenderContext::warn(Warning kind, NodeId id, const std::string& message) {
    if (wants(kind)) diagnostics_.warn(kind, locationOf(id), message);
}

}  // namespace quadshot
