#pragma once

#include <map>

#include "core/scene/geometry_renderer.h"
#include "core/scene/nodes/sprite/sprite_geometry.h"

namespace quadshot {

/// A sprite's first shape, and one for each frame that its actions can show.
struct SpriteShapes {
    Shape first;
    std::map<const SpriteFrame*, Shape> byFrame{};

    /// Resizes the node for the frame, as the engine does, and returns the frame's shape.
    Shape& turnTo(NodeTree& tree, NodeId id, const SpriteFrame& frame);
};

class SpriteRenderer : public ShapeRenderer {
public:
    explicit SpriteRenderer(SpriteShapes& shapes) : ShapeRenderer(shapes.first), shapes_(shapes) {}

    void showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) override;

private:
    SpriteShapes& shapes_;
};

}  // namespace quadshot
