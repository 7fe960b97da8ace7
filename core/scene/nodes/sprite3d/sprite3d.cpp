#include "core/scene/nodes/sprite3d/sprite3d.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/scene/build_context.h"
#include "core/scene/node_write_context.h"
#include "core/scene/render_context.h"

namespace quadshot {

MeshGeometry::MeshGeometry(const MeshProps& props, const GeometryContext& context)
    : min(props.model->meshes[0][0].position), max(min) {
    const Program* program = props.texture != nullptr ? context.materials.sprite : context.materials.color;
    const Vec2 texels = props.texture != nullptr ? props.texture->size.vector() : Vec2(0);
    for (const std::vector<Model::Corner>& mesh : props.model->meshes) {
        GeometryPart part{CommandKind::Mesh, {props.texture, program, noBlend, Depth::TestAndWrite}};
        for (const Model::Corner& corner : mesh) {
            part.vertices.push_back({corner.position, white, Vec2(corner.uv.x, 1 - corner.uv.y) * texels});
            min = glm::min(min, corner.position);
            max = glm::max(max, corner.position);
        }
        opaque.parts.push_back(part);
        part.material = {props.texture, program, straightAlpha, Depth::Test};
        translucent.parts.push_back(std::move(part));
    }
}

void MeshRenderer::refresh(RenderContext& context, const Node& node, FlowFlags changes) {
    show(node.displayedColor.a < 255 ? geometry_.translucent : geometry_.opaque);
    GeometryRenderer::refresh(context, node, changes);
    context.rebuildList();
}

void MeshRenderer::render(RenderContext& context, const Node& node) {
    if (!context.takes(node)) return;
    if (context.engine.culls && !context.tree.hasChildren(node) &&
        !isInFrustum(node.world, context.camera.view.viewProjection)) {
        context.culled.push_back(context.tree.idOf(node));
        return;
    }
    submitParts(context, node, node.displayedColor.a < 255 ? 0 : node.description->globalZ);
}

bool MeshRenderer::isInFrustum(const Affine& world, const Mat4& viewProjection) const {
    const Vec3 half = (geometry_.max - geometry_.min) / 2.F;
    const Vec3 centre = transformPoint(world, geometry_.min + half);
    const Vec3 reach = glm::abs(world[0]) * half.x + glm::abs(world[1]) * half.y + glm::abs(world[2]) * half.z;
    const Mat4 rows = glm::transpose(viewProjection);
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec4& plane : {rows[3] + rows[axis], rows[3] - rows[axis]}) {
            if (glm::dot(plane, Vec4(centre, 1)) + glm::dot(glm::abs(Vec3(plane)), reach) < 0) return false;
        }
    }
    return true;
}

RendererFactory MeshProps::prepare(BuildContext& context) const {
    const auto geometry = std::make_shared<MeshGeometry>(*this, context.geometry);
    context.charge(limits::vertices, static_cast<double>(geometry->opaque.vertexCount()));
    return [geometry](BuildContext& copy) {
        if (copy.inherited.clipZ == 0.F && copy.description().globalZ == 0)
            copy.geometry.warn(Warning::EscapesClip,
                               "3D is drawn before its clip begins, so it escapes the clip, as in the engine");
        copy.attach<MeshRenderer>(*geometry);
        copy.inherited.depth = Depth::Test;
    };
}

void readSprite3D(const NodeReadContext& in) {
    const Value model = in.fields.need("model");
    MeshProps props;
    props.file = in.assets.locate(model);
    props.model = in.assets.read(model, readModel);
    if (const auto image = in.fields.find("image")) props.texture = &in.assets.texture(*image);
    in.node.setProps(std::move(props));
}

void MeshProps::write(NodeWriteContext& out) const {
    out.set("model", out.scene.nameOf(file));
    if (texture != nullptr) out.set("image", out.scene.nameOf(*texture));
}

}  // namespace quadshot
