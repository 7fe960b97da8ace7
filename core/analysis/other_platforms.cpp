#include "core/analysis/other_platforms.h"

namespace quadshot {

std::optional<std::size_t> drawCallsWithoutDynamicAtlas(const LoadedScene& scene) {
    const bool isPlatformGuessed = !scene.description.platform.empty() && !scene.settings.platform;
    if (!isPlatformGuessed || !scene.director.stage().context.binder.usesDynamicAtlas()) return std::nullopt;
    Changes withoutAtlas = scene.changes;
    withoutAtlas.dynamicAtlas = false;
    Diagnostics discarded;
    Director other(scene.description, withoutAtlas, discarded);
    other.batching = scene.director.batching;
    return other.advanceTo(scene.director.frame().number).list.draws.size();
}

}  // namespace quadshot
