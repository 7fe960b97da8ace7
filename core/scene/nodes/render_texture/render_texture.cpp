#include "core/scene/nodes/render_texture/render_texture.h"

#include "core/scene/render_context.h"

namespace quadshot {

void RenderTextureRenderer::preRender(Visit& visit, const Node& node) {
    // The engine scales the default view so that one unit is one texel.
    const Vec2 zoom = visit.frameSize.vector() / look_.target->size.vector();
    Mat4 matrix = visit.defaultCamera.view.viewProjection;
    matrix[0] *= zoom.x;
    matrix[1] *= zoom.y;
    matrix[2] *= -1;
    begin_.operation = BeginTarget{
        {matrix, PixelBox::of(look_.target->size), look_.target, visit.camera.view.cameraFlags, begin_.node},
        look_.clearColor};

    outerScissors_ = std::exchange(visit.openScissors, 0);
    visit.muted += (node.cameraMask & visit.camera.view.cameraFlags) == 0;
    visit.submit(node, OpenGroup{});
    // The target is bound for all five lanes of the content, so that has a group of its own.
    visit.submit(node, &begin_, 0);
    visit.submit(node, OpenGroup{}, 0);
}

void RenderTextureRenderer::render(Visit& visit, const Node& node) {
    visit.submit(node, CloseGroup{});
    visit.submit(node, &end_, 0);
    visit.submit(node, CloseGroup{});
    visit.muted -= (node.cameraMask & visit.camera.view.cameraFlags) == 0;
    visit.openScissors = outerScissors_;
}

}  // namespace quadshot
