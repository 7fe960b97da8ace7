#include "core/scene/nodes/render_texture/render_texture.h"

#include <deque>
#include <memory>

#include "core/base/limits.h"
#include "core/scene/build_context.h"
#include "core/scene/geometry_renderer.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/sprite/sprite.h"
#include "core/scene/render_context.h"

namespace quadshot {
namespace {

/// Each copy of a RenderTexture has a texture of its own, so the copies of its sprite cannot share their geometry.
struct TargetSpriteProps : SpriteProps {
    RendererFactory prepare(BuildContext& context) const override {
        if (context.description().instances <= 1) return SpriteProps::prepare(context);
        const Geometry shape = context.charged(makeSpriteGeometry(*this, frame.layout.sourceSize, context.geometry));
        return [shape, shapes = std::make_shared<std::deque<Geometry>>()](BuildContext& copy) {
            const auto& owner =
                dynamic_cast<const RenderTextureRenderer&>(*copy.stage.tree[copy.node().parent].renderer);
            Geometry& own = shapes->emplace_back(shape);
            own.parts.at(0).material.texture = &owner.target();
            copy.attach<GeometryRenderer>(own);
            copy.claimVertices(LoadPhase::First, own.bufferVertexCount());
        };
    }
};

}  // namespace

void RenderTextureRenderer::preRender(RenderContext& context, const Node& node) {
    // The engine scales the default view so that one unit is one texel.
    const Vec2 zoom = context.frameSize.vector() / props_.target->size.vector();
    Mat4 matrix = context.defaultCamera.view.viewProjection;
    matrix[0] *= zoom.x;
    matrix[1] *= zoom.y;
    matrix[2] *= -1;
    begin_.operation = BeginTarget{
        {matrix, PixelBox::of(props_.target->size), props_.target, context.camera.view.cameraFlags, begin_.node},
        props_.clearColor};

    outerScissors_ = std::exchange(context.openScissors, 0);
    context.muted += (node.cameraMask & context.camera.view.cameraFlags) == 0;
    context.submit(node, OpenGroup{});
    // Cocos2d-x's RenderTexture::begin and end share the content's queue, so what sorts outside them is drawn on
    // whatever is outside the texture.
    context.submit(node, &begin_);
}

void RenderTextureRenderer::render(RenderContext& context, const Node& node) {
    context.submit(node, &end_);
    context.submit(node, CloseGroup{});
    context.muted -= (node.cameraMask & context.camera.view.cameraFlags) == 0;
    context.openScissors = outerScissors_;
}

RendererFactory RenderTextureProps::prepare(BuildContext& context) const {
    context.charge(limits::textureBytes, static_cast<double>(target->bytes()));
    // The texture's sprite has globalZOrder 0, and below a Sprite3D it is in a lane before that.
    const float globalZ = context.description().globalZ;
    const bool isShownEarly = globalZ > 0 || (globalZ == 0 && context.geometry.depth != Depth::Ignore);
    if (isShownEarly) {
        context.geometry.warn(
            Warning::RenderTextureQuirk,
            "with a globalZOrder above 0, or below a Sprite3D, the texture is shown before it is drawn "
            "into, so it shows the frame before, as in the engine");
    }
    const auto ownTargets = std::make_shared<std::deque<Texture>>();
    return [this, isShownEarly, ownTargets](BuildContext& copy) {
        RenderTextureProps own = *this;
        if (copy.description().instances > 1) own.target = &ownTargets->emplace_back(*target);
        if (isShownEarly) copy.stage.targetHistory.watch(*own.target);
        copy.attach<RenderTextureRenderer>(std::move(own), copy.id);
    };
}

void readRenderTexture(const NodeReadContext& in) {
    const Value given = in.fields.need("textureSize");
    const Size size = given.pixelSize();
    const Texture& target = in.assets.add(
        {.name = "(render texture)", .size = size, .origin = Texture::Origin::RenderTarget, .premultiplied = true},
        given.location());
    RenderTextureProps props;
    props.target = &target;
    in.fields.read("clearColor", props.clearColor, &Value::color);
    in.node.setProps(std::move(props));
    if (const auto children = in.fields.find("children"); children && !children->list().empty()) {
        children->warn(
            Warning::IgnoredKey,
            R"(the engine never draws the "children" of a RenderTexture; use "content", or a common parent)");
    }

    NodeDescription& content = in.addChild("@content");
    content.isAttachment = true;
    content.resetsTransform = true;
    if (const auto nodes = in.fields.find("content")) in.readChildren(*nodes, content);

    NodeDescription& sprite = in.addChild("@sprite");
    sprite.transform.anchor = Vec2(0.5F);
    sprite.transform.contentSize = size.vector();
    TargetSpriteProps shown;
    shown.frame = {&target, FrameLayout::untrimmed({0, 0, size.vector().x, size.vector().y})};
    shown.flipY = true;
    sprite.setProps(shown);
}

void RenderTextureProps::write(NodeWriteContext& out) const {
    out.set("textureSize", target->size).setUnless("clearColor", clearColor, transparent);
    out.set("content", Json::arrayOf(out.node.children.at(0)->children,
                                     [&](const NodeDescription* node) { return out.scene.write(*node); }));
}

}  // namespace quadshot
