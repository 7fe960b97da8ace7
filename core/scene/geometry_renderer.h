#pragma once

#include <memory>

#include "core/scene/geometry.h"
#include "core/scene/renderer.h"

namespace quadshot {

/// Draws geometry for one node. It keeps the node's vertices, tinted and (if they can be merged) in world space.
class GeometryRenderer : public Renderer {
public:
    explicit GeometryRenderer(Geometry& geometry) : geometry_(&geometry) {}

    void refresh(RenderContext& context, const Node& node, FlowFlags changes) override;
    void render(RenderContext& context, const Node& node) override;

protected:
    /// From the next refresh on. Returns whether it is other geometry.
    bool show(Geometry& geometry);
    void submitParts(RenderContext& context, const Node& node, float globalZ);

private:
    void makeCommands(const Node& node, NodeId id);
    void updateVertices(const RenderContext& context, const Node& node);

    Geometry* geometry_;
    std::vector<Command> commands_;
    std::vector<Vertex> vertices_;
    std::unique_ptr<Affine> shadowMatrix_;
    /// What the vertices have yet to follow. A culled node puts that off until it is drawn.
    FlowFlags stale_ = flow::allDirty;
    bool onScreen_ = true;
    bool submitted_ = false;
};

}  // namespace quadshot
