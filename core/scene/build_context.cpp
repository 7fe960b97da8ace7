#include "core/scene/build_context.h"

#include "core/scene/geometry_renderer.h"

namespace quadshot {

BuildContext::BuildContext(Stage& built)
    : stage(built),
      geometry{.engine = stage.context.engine,
               .materials = stage.materials,
               .textTextures = stage.textTextures,
               .warn = [this](Warning kind, const std::string& message) { stage.context.warn(kind, id, message); }} {}

void BuildContext::charge(const Limit& limit, double perCopy) {
    double& total = charges_[limit.name];
    total += perCopy * description().instances;
    limit.check(total, {});
}

Geometry BuildContext::charged(Geometry made) {
    charge(limits::vertices, static_cast<double>(made.vertexCount()));
    return made;
}

void BuildContext::claimAtlas(LoadPhase phase, const Geometry& drawn) {
    if (inherited.startsVisible && stage.context.binder.usesDynamicAtlas()) claims.claimAtlas(phase, drawn);
}

void BuildContext::claimVertices(LoadPhase phase, std::size_t count) {
    if (geometry.engine.reservedBufferVertices > 0 && count > 0)
        claims.claimVertices(inherited.startsVisible ? phase : LoadPhase::Never, id, count);
}

RendererFactory BuildContext::drawing(Geometry made, std::function<void(BuildContext&, const Geometry&)> forEachCopy) {
    return [shared = std::make_shared<Geometry>(charged(std::move(made))),
            forEachCopy = std::move(forEachCopy)](BuildContext& context) {
        context.attach<GeometryRenderer>(*shared);
        context.node().transform.contentSize = shared->contentSize;
        if (forEachCopy) forEachCopy(context, *shared);
    };
}

}  // namespace quadshot
