#include "core/ui/particles.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/scene/nodes/creator_particles/creator_emitter.h"
#include "core/scene/nodes/creator_particles/creator_particles.h"
#include "core/ui/number_check.h"
#include "core/ui/renderer_lowering.h"

namespace quadshot::ui {
namespace {

/// Refuses a number that is past the limit where it was saved.
void checkParticleNumbers(const ParticleConfig& config, const NumberCheck& check) {
    check(Vec2(config.duration, config.emissionRate), "emissionRate");
    for (const auto& [name, member] : creatorParticleSpreads)
        check(Vec2((config.*member).base, (config.*member).variance), name);
    check(config.sourcePosition, "sourcePos");
    check(config.positionVariance, "posVar");
    check(config.gravity, "gravity");
}

}  // namespace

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

Vec2 RendererLowering::lower(NodeId id, const ParticleSystem& particles, NodeDescription& out) {
    checkParticleNumbers(*particles.config, NumberCheck(document_, id, particles.origin));
    CreatorParticleProps props;
    SpriteFrame& picture = props.picture.frame;
    if (const FrameAsset* frame = assets_.use(id, particles.frame)) {
        const Rect rect = NumberCheck(document_, id, particles.origin)(frame->layout.rect, "frame");
        picture = {assets_.texture(*frame->image, id), FrameLayout::untrimmed(rect)};
        picture.layout.rotated = frame->layout.rotated;
    } else if (!particles.embeddedIn.empty()) {
        picture.texture = assets_.embeddedTexture(particles.embeddedIn, particles.config->embeddedImage, id);
        const Vec2 size = picture.texture != nullptr ? picture.texture->size.vector() : Vec2(0);
        picture.layout = FrameLayout::untrimmed({0, 0, size.x, size.y});
        props.embeddedIn = particles.embeddedIn;
    }
    if (picture.texture == nullptr) return Vec2(0);

    props.config = particles.config;
    props.picture.blend = blendOf(id, particles);
    props.picture.shader = assets_.shader(particles, id);
    props.plays = particles.playsOnLoad;
    props.removesOnFinish = particles.removesOnFinish;
    out.setProps(std::move(props));
    return Vec2(0);
}

}  // namespace quadshot::ui
