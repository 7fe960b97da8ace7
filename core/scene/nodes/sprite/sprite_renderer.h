#pragma once

#include <map>

#include "core/scene/geometry_renderer.h"
#include "core/scene/nodes/sprite/sprite.h"

namespace quadshot {

/// This holds a sprite's first shape, and one for each frame that its actions can show.
struct SpriteGeometry {
    Geometry first;
    std::map<const SpriteFrame*, Geometry> byFrame{};

    /// Resizes the node for the frame, as the engine does, and returns the frame's shape.
    Geometry& turnTo(NodeTree& tree, NodeId id, const SpriteFrame& frame);
};

class SpriteRenderer : public GeometryRenderer {
public:
    explicit SpriteRenderer(SpriteGeometry& frames) : GeometryRenderer(frames.first), frames_(frames) {}

    void showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) override;
    const SpriteFrame* shownFrame() const override { return shownFrame_; }

private:
    SpriteGeometry& frames_;
    const SpriteFrame* shownFrame_ = nullptr;
};

}  // namespace quadshot
