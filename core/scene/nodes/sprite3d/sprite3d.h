#pragma once

#include "core/assets/model.h"
#include "core/scene/geometry_context.h"
#include "core/scene/geometry_renderer.h"
#include "core/scene/node_read_context.h"

namespace quadshot {

struct MeshProps : NodeProps {
    Path file;
    std::shared_ptr<const Model> model;
    /// The scene's own, for all the meshes. May be null.
    const Texture* image = nullptr;
    /// One for each mesh. They may be null.
    std::vector<const Texture*> textures;
    /// The model's bounding box.
    Vec3 min{};
    Vec3 max{};

    NodeTraits traits() const override { return {.type = "Sprite3D"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readSprite3D(const NodeReadContext& in);

struct MeshGeometry {
    MeshGeometry(const MeshProps& props, const GeometryContext& context, Depth whenTranslucent);

    Geometry opaque;
    Geometry translucent;
    /// The model's bounding box.
    Vec3 min;
    Vec3 max;
};

/// Sprite3D. Its shown opacity picks the opaque or the transparent lane.
class MeshRenderer : public GeometryRenderer {
public:
    explicit MeshRenderer(MeshGeometry& geometry) : GeometryRenderer(geometry.opaque), geometry_(geometry) {}

    void refresh(RenderContext& context, const Node& node, FlowFlags changes) override;
    void render(RenderContext& context, const Node& node) override;

private:
    bool isInFrustum(const Affine& world, const Mat4& viewProjection) const;

    MeshGeometry& geometry_;
};

}  // namespace quadshot
