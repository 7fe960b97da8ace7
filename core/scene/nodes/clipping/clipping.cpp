#include "core/scene/nodes/clipping/clipping.h"

#include "core/scene/build_context.h"
#include "core/scene/node_write_context.h"
#include "core/scene/render_context.h"

namespace quadshot {
namespace {

constexpr std::array<Vertex, 4> wholeViewport{Vertex{Vec3(-1, 1, 0)}, Vertex{Vec3(-1, -1, 0)}, Vertex{Vec3(1, 1, 0)},
                                              Vertex{Vec3(1, -1, 0)}};

}  // namespace

ClipRenderer::ClipRenderer(const ClipProps& props, NodeId id, const GeometryContext& context)
    : begin_{id, BeginStencil{&reset_, props.inverted, props.alphaThreshold}},
      use_{id, UseStencil{}},
      end_{id, EndStencil{}} {
    reset_.kind = CommandKind::Batch;
    reset_.material = context.materials.intern(Material{nullptr, context.materials.color, noBlend});
    reset_.vertices = wholeViewport;
    reset_.node = id;
    reset_.engineIndexCount = 4;
}

void ClipRenderer::preRender(RenderContext& context, const Node& node) {
    idle_ = !context.engine.drawsEmptyNodes && !context.tree.hasChildren(node);
    context.muted += idle_;
    // Cocos2d-x resets the bit under every camera, whatever the node's mask.
    reset_.cameraMask = context.engine.batchesBeforeCameras ? node.cameraMask : everyCamera;
    context.submit(node, OpenGroup{});
    context.submit(node, &begin_);
}

void ClipRenderer::render(RenderContext& context, const Node& node) {
    context.submit(node, &use_);
}

void ClipRenderer::postRender(RenderContext& context, const Node& node) {
    context.submit(node, &end_);
    context.submit(node, CloseGroup{});
    context.muted -= idle_;
}

void ScissorRenderer::refresh(RenderContext& context, const Node& node, FlowFlags /*changes*/) {
    Vec2 scale = node.transform.scale;
    for (const Node* at = &node; at->inheritsTransform;) {
        at = &context.tree[at->parent];
        scale *= Vec2(at->transform.scale);
    }
    const Vec3 origin = transformPoint(node.world, Vec3(region_.origin(), 0));
    const Vec2 size = region_.size() * scale;
    const int x = truncateToInt(origin.x);
    const int y = truncateToInt(origin.y);
    const PixelBox box{x, y, x + std::max(truncateToInt(size.x), 0), y + std::max(truncateToInt(size.y), 0)};
    if (std::exchange(std::get<SetScissor>(on_.operation).box, box) != box) context.rebuildList();
}

void ScissorRenderer::render(RenderContext& context, const Node& node) {
    if (context.openScissors++ > 0) {
        context.warn(
            Warning::NestedScissorQuirk, on_.node,
            "rectangle clips do not nest in the engine: this one replaces the outer one, and its end turns both "
            "off; use a ClippingNode");
    }
    context.submit(node, &on_);
}

void ScissorRenderer::postRender(RenderContext& context, const Node& node) {
    --context.openScissors;
    context.submit(node, &off_);
}

void ScissorRenderer::renderHidden(RenderContext& context, const Node& node) {
    context.warn(Warning::HiddenScissorQuirk, on_.node,
                 "a hidden rectangle clip still ends the batch in the engine; hide a plain parent of it instead");
    context.submit(node, &off_);
}

RendererFactory ClipProps::prepare(BuildContext& /*context*/) const {
    return [this](BuildContext& copy) {
        copy.inherited.stencils = copy.inherited.stencilsAt(copy.description().globalZ) + 1;
        copy.inherited.target.reset();
        limits::clipDepth.check(copy.inherited.stencils, {});
        copy.inherited.clipZ = copy.description().globalZ;
        copy.attach<ClipRenderer>(*this, copy.id, copy.geometry);
    };
}

RendererFactory ScissorProps::prepare(BuildContext& /*context*/) const {
    return [this](BuildContext& copy) {
        copy.inherited.clipZ = copy.description().globalZ;
        copy.attach<ScissorRenderer>(*this, copy.id);
    };
}

void readClippingNode(const NodeReadContext& in) {
    ClipProps props;
    props.inverted = in.fields.flag("inverted");
    props.alphaThreshold = in.fields.number("alphaThreshold", 1, 0, 1);
    in.node.setProps(props);
    in.node.children.push_back(&in.readAttachment(in.fields.need("stencil"), ClipProps::stencilName));
}

void readClippingRectangle(const NodeReadContext& in) {
    ScissorProps props;
    props.region = in.fields.need("region").rect();
    in.node.setProps(props);
}

void ClipProps::write(NodeWriteContext& out) const {
    out.set("stencil", out.scene.write(*out.node.children.at(0)));
    out.setUnless("alphaThreshold", alphaThreshold, 1).setUnless("inverted", inverted, false);
}

void ScissorProps::write(NodeWriteContext& out) const {
    out.set("region", region);
}

}  // namespace quadshot
