#pragma once

#include <memory>

#include "core/scene/geometry_renderer.h"

namespace quadshot {

/// Draws a label from the char cache. That texture grows when a clip brings new characters, so the label binds a
/// copy of its geometry for each size.
class CharCacheRenderer : public GeometryRenderer {
public:
    /// `inTexels` stays unbound.
    CharCacheRenderer(Geometry& inTexels, const Texture& cache)
        : GeometryRenderer(inTexels), inTexels_(inTexels), cache_(cache) {}

    void render(RenderContext& context, const Node& node) override {
        if (boundFor_ != cache_.size) {
            auto copy = std::make_unique<Geometry>(inTexels_);
            show(*copy);
            bound_ = std::move(copy);
            boundFor_ = cache_.size;
        }
        GeometryRenderer::render(context, node);
    }

private:
    const Geometry& inTexels_;
    const Texture& cache_;
    std::unique_ptr<Geometry> bound_;
    Size boundFor_{};
};

}  // namespace quadshot
