#include "core/scene/nodes/sprite3d/sprite3d.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/scene/build_context.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/sprite3d/model_textures.h"
#include "core/scene/render_context.h"

namespace quadshot {

MeshGeometry::MeshGeometry(const MeshProps& props, const GeometryContext& context, Depth whenTranslucent)
    : min(props.min), max(props.max) {
    for (std::size_t index = 0; index < props.textures.size(); ++index) {
        const Texture* texture = props.textures[index];
        const Program* program = texture != nullptr ? context.materials.sprite : context.materials.color;
        const Vec2 texels = texture != nullptr ? texture->size.vector() : Vec2(0);
        GeometryPart part{CommandKind::Mesh, {texture, program, noBlend, Depth::TestAndWrite}};
        for (const Model::Corner& corner : props.model->meshes[index].corners)
            part.vertices.push_back({corner.position, white, Vec2(corner.uv.x, 1 - corner.uv.y) * texels});
        opaque.parts.push_back(part);
        part.material = {texture, program, straightAlpha, whenTranslucent};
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
    if (context.engine.culls && context.camera.cullsMeshes && !context.tree.hasChildren(node) &&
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
    // Sprite3D::runAction turns on depth writing for good, whatever the action is.
    const NodeExtras* extras = context.description().extras.get();
    const bool hasActions = extras != nullptr && !extras->actions.empty();
    const auto geometry =
        std::make_shared<MeshGeometry>(*this, context.geometry, hasActions ? Depth::TestAndWrite : Depth::Test);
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
    if (const auto image = in.fields.find("image")) props.image = &in.assets.texture(*image);
    props.textures = props.image != nullptr ? std::vector(props.model->meshes.size(), props.image)
                                            : materialTextures(*props.model, props.file, in.assets);
    props.min = props.max = props.model->meshes[0].corners[0].position;
    for (const Model::Mesh& mesh : props.model->meshes) {
        in.assets.countVertices(mesh.corners.size(), model);
        for (const Model::Corner& corner : mesh.corners) {
            props.min = glm::min(props.min, corner.position);
            props.max = glm::max(props.max, corner.position);
        }
    }
    in.node.transform.contentSize = Vec2(props.max - props.min);
    in.node.setProps(std::move(props));
}

void MeshProps::write(NodeWriteContext& out) const {
    out.set("model", out.scene.nameOf(file));
    if (image != nullptr) out.set("image", out.scene.nameOf(*image));
    out.defaultTransform.contentSize = Vec2(max - min);
}

}  // namespace quadshot
