#include "core/ui/particles.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/scene/nodes/creator_particles/creator_emitter.h"

namespace quadshot::ui {

std::optional<int> frameOfAppearance(const ParticleSystem& system, int lastFrame) {
    constexpr int fps = 60;
    const bool hasImage = system.frame.asset || !system.embeddedIn.empty();
    if (!system.playsOnLoad || !hasImage || !limits::particles.allows(CreatorEmitter::capacityOf(*system.config)))
        return std::nullopt;
    const Spread life = system.config->life;
    const int wait = truncateToInt(std::clamp(std::max(life.base, std::abs(life.variance) / 2) / 2, 0.F, 1.F) * fps);

    CreatorEmitter emitter(*system.config, 0);
    std::optional<int> lastSeen;
    for (int frame = 1; frame <= lastFrame && !emitter.isFinished(); ++frame) {
        emitter.advance(1.0 / fps, {}, 0);
        if (emitter.particles().empty()) continue;
        if (!lastSeen) lastFrame = std::min(lastFrame, frame + wait);
        lastSeen = frame;
    }
    return lastSeen;
}

}  // namespace quadshot::ui
