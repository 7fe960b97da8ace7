#pragma once

#include "core/assets/model.h"
#include "core/scene/geometry_context.h"
#include "core/scene/geometry_renderer.h"

namespace quadshot {

struct MeshLook {
    std::shared_ptr<const Model> model;
    /// May be null.
    const Texture* texture = nullptr;
};

struct MeshShapes {
    MeshShapes(const MeshLook& look, const Workshop& workshop);

    Shape opaque;
    Shape translucent;
    /// The model's bounding box.
    Vec3 least;
    Vec3 most;
};

/// Sprite3D. Its shown opacity picks the opaque or the transparent lane.
class MeshRenderer : public ShapeRenderer {
public:
    explicit MeshRenderer(MeshShapes& shapes) : ShapeRenderer(shapes.opaque), shapes_(shapes) {}

    void refresh(Visit& visit, const Node& node, FlowFlags changes) override;
    void render(Visit& visit, const Node& node) override;

private:
    bool isInFrustum(const Affine& world, const Mat4& viewProjection) const;

    MeshShapes& shapes_;
};

}  // namespace quadshot
