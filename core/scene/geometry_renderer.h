#pragma once

#include <memory>

#include "core/scene/geometry.h"
#include "core/scene/renderer.h"

namespace quadshot {

/// Draws a shape for one node. It keeps the node's vertices, tinted and (if they can be merged) in world space.
class ShapeRenderer : public Renderer {
public:
    explicit ShapeRenderer(Shape& shape) : shape_(&shape) {}

    void refresh(Visit& visit, const Node& node, FlowFlags changes) override;
    void render(Visit& visit, const Node& node) override;

protected:
    /// From the next refresh on. Returns whether it is another shape.
    bool show(Shape& shape);
    void submitParts(Visit& visit, const Node& node, float globalZ);

private:
    void makeCommands(const Node& node, NodeId id);
    void updateVertices(const Visit& visit, const Node& node);

    Shape* shape_;
    std::vector<Command> commands_;
    std::vector<Vertex> vertices_;
    std::unique_ptr<Affine> shadowMatrix_;
    /// What the vertices have yet to follow. A culled node puts that off until it is drawn.
    FlowFlags stale_ = flow::dirt;
    bool onScreen_ = true;
    bool submitted_ = false;
};

}  // namespace quadshot
