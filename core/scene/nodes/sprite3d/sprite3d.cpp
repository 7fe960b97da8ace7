#include "core/scene/nodes/sprite3d/sprite3d.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "core/scene/render_context.h"

namespace quadshot {

MeshShapes::MeshShapes(const MeshLook& look, const Workshop& workshop)
    : least(look.model->meshes[0][0].position), most(least) {
    const Program* program = look.texture != nullptr ? workshop.materials.sprite : workshop.materials.color;
    const Vec2 texels = look.texture != nullptr ? look.texture->size.vector() : Vec2(0);
    for (const std::vector<Model::Corner>& mesh : look.model->meshes) {
        ShapePart part{CommandKind::Mesh, {look.texture, program, noBlend, Depth::TestAndWrite}};
        for (const Model::Corner& corner : mesh) {
            part.vertices.push_back({corner.position, white, Vec2(corner.uv.x, 1 - corner.uv.y) * texels});
            least = glm::min(least, corner.position);
            most = glm::max(most, corner.position);
        }
        opaque.parts.push_back(part);
        part.material = {look.texture, program, straightAlpha, Depth::Test};
        translucent.parts.push_back(std::move(part));
    }
}

void MeshRenderer::refresh(Visit& visit, const Node& node, FlowFlags changes) {
    show(node.shownColor.a < 255 ? shapes_.translucent : shapes_.opaque);
    ShapeRenderer::refresh(visit, node, changes);
    visit.rebuildList();
}

void MeshRenderer::render(Visit& visit, const Node& node) {
    if (!visit.takes(node)) return;
    if (visit.rules.culls && !visit.tree.hasChildren(node) &&
        !isInFrustum(node.world, visit.camera.view.viewProjection)) {
        visit.culled.push_back(visit.tree.idOf(node));
        return;
    }
    submitParts(visit, node, node.shownColor.a < 255 ? 0 : node.traits->globalZ);
}

bool MeshRenderer::isInFrustum(const Affine& world, const Mat4& viewProjection) const {
    const Vec3 half = (shapes_.most - shapes_.least) / 2.F;
    const Vec3 centre = transformPoint(world, shapes_.least + half);
    const Vec3 reach = glm::abs(world[0]) * half.x + glm::abs(world[1]) * half.y + glm::abs(world[2]) * half.z;
    const Mat4 rows = glm::transpose(viewProjection);
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec4& plane : {rows[3] + rows[axis], rows[3] - rows[axis]}) {
            if (glm::dot(plane, Vec4(centre, 1)) + glm::dot(glm::abs(Vec3(plane)), reach) < 0) return false;
        }
    }
    return true;
}

}  // namespace quadshot
