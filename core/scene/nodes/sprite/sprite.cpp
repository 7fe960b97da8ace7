#include "core/scene/nodes/sprite/sprite.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/sprite_batch/sprite_batch.h"

namespace quadshot {
namespace {

void requireBatchable(const SpriteProps& props, const SpriteBatchRenderer& batch) {
    if (props.frame.texture != &batch.texture()) {
        throw InputError(fmt::format("a Sprite in a SpriteBatchNode must use its image, {}, not {}",
                                     batch.texture().name, props.frame.texture->name));
    }
    if (props.capInsets || props.tiled || props.fill)
        throw InputError("a Sprite in a SpriteBatchNode cannot be sliced, tiled or filled");
}

/// Cocos2d-x's Sprite::setCenterRect keeps the insets as fractions of the trimmed picture, for later frames too.
Rect insetsForFrame(const Rect& insets, Vec2 firstSize, Vec2 size) {
    if (firstSize.x == 0 || firstSize.y == 0) return insets;
    const Vec2 origin = insets.origin() / firstSize * size;
    const Vec2 extent = insets.size() / firstSize * size;
    return {origin.x, origin.y, extent.x, extent.y};
}

SpriteGeometry makeAllFrames(SpriteProps props, BuildContext& context) {
    const SpriteBatchRenderer* batch = context.inherited.batch;
    const auto make = [&](Vec2 size) {
        if (batch != nullptr) {
            requireBatchable(props, *batch);
            props.frame.layout.polygon = nullptr;  // the engine's batch holds only quads
        }
        return makeSpriteGeometry(props, batch != nullptr ? props.frame.layout.sourceSize : size, context.geometry);
    };
    SpriteGeometry geometry{context.charged(make(context.node().transform.contentSize))};
    const NodeExtras* extras = context.description().extras.get();
    if (extras == nullptr) return geometry;

    props.blend = geometry.first.parts[0].material.blend;
    const std::optional<Rect> firstInsets = props.capInsets;
    const Vec2 firstSize = props.frame.layout.rect.size();
    // The copies of the node share its frames' shapes, and each has room for the largest.
    std::size_t largest = geometry.first.vertexCount();
    for (const SpriteFrame* frame : extras->frames) {
        if (geometry.byFrame.contains(frame)) continue;
        props.frame = *frame;
        if (firstInsets && context.geometry.engine.slicesInsideTrim && !props.tiled)
            props.capInsets = insetsForFrame(*firstInsets, firstSize, frame->layout.rect.size());
        const std::size_t count = (geometry.byFrame[frame] = make(frame->layout.sourceSize)).vertexCount();
        if (!props.drawsPolygon()) continue;
        context.charge(limits::vertices, static_cast<double>(count) / context.description().instances);
        largest = std::max(largest, count);
    }
    context.charge(limits::vertices, static_cast<double>(largest - geometry.first.vertexCount()));
    return geometry;
}

}  // namespace

RendererFactory SpriteProps::prepare(BuildContext& context) const {
    return [this, geometry = std::make_shared<SpriteGeometry>(makeAllFrames(*this, context))](BuildContext& copy) {
        if (SpriteBatchRenderer* batch = copy.inherited.batch) {
            requireBatchable(*this, *batch);  // a template may be used in two batches
            copy.attach<BatchedSpriteRenderer>(*geometry, *batch);
        } else {
            copy.attach<SpriteRenderer>(*geometry);
            const bool isSizedLater = tiled || (fill && fill->type == SpriteFill::Type::Radial);
            copy.claimVertices(isSizedLater ? LoadPhase::Third : LoadPhase::First, geometry->first.bufferVertexCount());
            if (copy.geometry.engine.packOrder == EngineProfile::PackOrder::TreeOrder)
                copy.claimAtlas(LoadPhase::Second, geometry->first);
        }
    };
}

std::vector<const Texture*> SpriteProps::packableTextures() const {
    // A user's shader may count on texture coordinates from 0 to 1.
    return shader.fragment || shader.effect ? std::vector<const Texture*>{} : std::vector{frame.texture};
}

}  // namespace quadshot
