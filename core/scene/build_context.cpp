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

RendererFactory BuildContext::drawing(Geometry made) {
    return [shared = std::make_shared<Geometry>(charged(std::move(made)))](BuildContext& context) {
        context.attach<GeometryRenderer>(*shared);
        context.node().transform.contentSize = shared->contentSize;
    };
}

}  // namespace quadshot
