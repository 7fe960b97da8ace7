#include "core/scene/nodes/camera/camera_node.h"

#include "core/scene/build_context.h"
#include "core/scene/node_write_context.h"

namespace quadshot {
namespace {

Clear readClear(const Value& value) {
    Fields fields(value);
    Clear clear{
        .depth = fields.flag("depth"), .stencil = fields.flag("stencil"), .viewportOnly = fields.flag("viewportOnly")};
    fields.read("color", clear.color, &Value::color);
    fields.finish("clear");
    return clear;
}

}  // namespace

RendererFactory CameraProps::prepare(BuildContext& context) const {
    context.charge(limits::cameras, 1);
    return [this](BuildContext& copy) {
        copy.stage.addCamera(copy.id, camera);
        if (camera.target != nullptr) copy.stage.targetHistory.watchCameras();
        if (showsSky) copy.stage.addSky(copy.id);
    };
}

void readCamera(const NodeReadContext& in) {
    Fields& fields = in.fields;
    CameraProps props;
    Camera& camera = props.camera;
    fields.read("flag", camera.flags, &Value::bitMask);
    camera.depth = fields.number("depth", camera.depth);
    fields.read("projection", camera.orthographic, [](const Value& value) {
        return value.choice<bool>({{"perspective", false}, {"orthographic", true}});
    });
    camera.fov = fields.number("fov", camera.fov, 0.001F, 179.999F);
    fields.read("viewSize", camera.viewSize, &Value::extent);
    if (camera.viewSize && camera.viewSize->x * camera.viewSize->y == 0)
        fields.need("viewSize").fail("\"viewSize\" must have an area");
    fields.read("aspect", camera.aspect, &Value::positive);
    const auto anyNumber = [](const Value& value) { return value.number(); };
    fields.read("near", camera.near, anyNumber);
    fields.read("far", camera.far, anyNumber);
    if (camera.near && camera.far && *camera.far <= *camera.near)
        fields.need("far").fail(R"("far" must be more than "near")");
    camera.centered = fields.flag("centered");
    props.showsSky = fields.flag("sky");
    fields.read("viewport", camera.viewport, &Value::rect);
    fields.read("clear", camera.clear, readClear);
    fields.read("target", camera.target, [&](const Value& name) { return &in.assets.targetTexture(name); });
    if (const auto target = fields.find("lookAt")) {
        Vec3 position{};
        readPosition(fields, position);
        camera.direction = target->vec2Or3(0) - position;
        if (camera.direction->x == 0 && camera.direction->z == 0)
            target->fail("a camera cannot look at itself, or straight up or down, as +y is up");
    }
    in.node.setProps(std::move(props));
}

void CameraProps::write(NodeWriteContext& out) const {
    const Camera usual;
    out.set("flag", camera.flags).set("depth", camera.depth);
    if (camera.orthographic) out.set("projection", "orthographic");
    out.setUnless("fov", camera.fov, usual.fov)
        .setUnless("centered", camera.centered, false)
        .set("viewSize", camera.viewSize);
    out.set("aspect", camera.aspect)
        .set("near", camera.near)
        .set("far", camera.far)
        .setUnless("viewport", camera.viewport, usual.viewport);
    out.set("clear", JsonBuilder()
                         .set("depth", camera.clear.depth)
                         .set("stencil", camera.clear.stencil)
                         .set("color", camera.clear.color)
                         .setUnless("viewportOnly", camera.clear.viewportOnly, false));
    if (camera.target != nullptr) out.set("target", out.scene.nameOf(*camera.target));
    out.setUnless("sky", showsSky, false);
    if (camera.direction) out.set("lookAt", out.node.transform.position + *camera.direction);
}

}  // namespace quadshot
