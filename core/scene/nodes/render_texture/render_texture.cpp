#include "core/scene/nodes/render_texture/render_texture.h"

#include "core/scene/build_context.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/sprite/sprite.h"
#include "core/scene/render_context.h"

namespace quadshot {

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
    // The target is bound for all five lanes of the content, so that has a group of its own.
    context.submit(node, &begin_, 0);
    context.submit(node, OpenGroup{}, 0);
}

void RenderTextureRenderer::render(RenderContext& context, const Node& node) {
    context.submit(node, CloseGroup{});
    context.submit(node, &end_, 0);
    context.submit(node, CloseGroup{});
    context.muted -= (node.cameraMask & context.camera.view.cameraFlags) == 0;
    context.openScissors = outerScissors_;
}

RendererFactory RenderTextureProps::prepare(BuildContext& /*context*/) const {
    return [this](BuildContext& copy) { copy.attach<RenderTextureRenderer>(*this, copy.id); };
}

void readRenderTexture(const NodeReadContext& in) {
    const Value given = in.fields.need("textureSize");
    const Size size = given.pixelSize();
    const Texture& target =
        in.assets.add({"(render texture)", size, nullptr, Texture::Origin::RenderTarget, true}, given.location());
    RenderTextureProps props;
    props.target = &target;
    in.fields.read("clearColor", props.clearColor, &Value::color);
    in.node.setProps(std::move(props));

    NodeDescription& content = in.addChild("@content");
    content.isAttachment = true;
    content.resetsTransform = true;
    if (const auto nodes = in.fields.find("content")) in.readChildren(*nodes, content);

    NodeDescription& sprite = in.addChild("@sprite");
    sprite.transform.anchor = Vec2(0.5F);
    sprite.transform.contentSize = size.vector();
    SpriteProps shown;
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
