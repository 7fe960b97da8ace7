#include "core/scene/nodes/clipping/clipping.h"

#include "core/scene/render_context.h"

namespace quadshot {
namespace {

constexpr std::array<Vertex, 4> wholeViewport{Vertex{Vec3(-1, 1, 0)}, Vertex{Vec3(-1, -1, 0)}, Vertex{Vec3(1, 1, 0)},
                                              Vertex{Vec3(1, -1, 0)}};

}  // namespace

ClipRenderer::ClipRenderer(const ClipLook& look, NodeId id, const Workshop& workshop)
    : begin_{id, BeginStencil{&reset_, look.inverted, look.alphaThreshold}},
      use_{id, UseStencil{}},
      end_{id, EndStencil{}} {
    reset_.kind = CommandKind::Batch;
    reset_.material = workshop.materials.intern(Material{nullptr, workshop.materials.color, noBlend});
    reset_.vertices = wholeViewport;
    reset_.node = id;
    reset_.countedVertices = 4;
}

void ClipRenderer::preRender(Visit& visit, const Node& node) {
    idle_ = !visit.rules.drawsEmptyNodes && !visit.tree.hasChildren(node);
    visit.muted += idle_;
    // Cocos2d-x resets the bit under every camera, whatever the node's mask.
    reset_.cameraMask = visit.rules.batchesBeforeCameras ? node.cameraMask : everyCamera;
    visit.submit(node, OpenGroup{});
    visit.submit(node, &begin_);
}

void ClipRenderer::render(Visit& visit, const Node& node) {
    visit.submit(node, &use_);
}

void ClipRenderer::postRender(Visit& visit, const Node& node) {
    visit.submit(node, &end_);
    visit.submit(node, CloseGroup{});
    visit.muted -= idle_;
}

void ScissorRenderer::refresh(Visit& visit, const Node& node, FlowFlags /*changes*/) {
    Vec2 scale = node.pose.scale;
    for (const Node* at = &node; at->inheritsTransform;) {
        at = &visit.tree[at->parent];
        scale *= Vec2(at->pose.scale);
    }
    const Vec3 origin = transformPoint(node.world, Vec3(region_.origin(), 0));
    const Vec2 size = region_.size() * scale;
    const int x = truncateToInt(origin.x);
    const int y = truncateToInt(origin.y);
    const PixelBox box{x, y, x + std::max(truncateToInt(size.x), 0), y + std::max(truncateToInt(size.y), 0)};
    if (std::exchange(std::get<SetScissor>(on_.operation).box, box) != box) visit.rebuildList();
}

void ScissorRenderer::render(Visit& visit, const Node& node) {
    if (visit.openScissors++ > 0) {
        visit.warn(Warning::NestedScissorQuirk, on_.node,
                   "rectangle clips do not nest in the engine: this one replaces the outer one, and its end turns both "
                   "off; use a ClippingNode");
    }
    visit.submit(node, &on_);
}

void ScissorRenderer::postRender(Visit& visit, const Node& node) {
    --visit.openScissors;
    visit.submit(node, &off_);
}

void ScissorRenderer::renderHidden(Visit& visit, const Node& node) {
    visit.warn(Warning::HiddenScissorQuirk, on_.node,
               "a hidden rectangle clip still ends the batch in the engine; hide a plain parent of it instead");
    visit.submit(node, &off_);
}

}  // namespace quadshot
