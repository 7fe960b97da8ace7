#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/assets/particle_config.h"
#include "core/scene/nodes/sprite/sprite.h"

namespace quadshot {

struct ParticleMoment;

/// This is Creator's ParticleSystem, or its ParticleSystem2D. It never shares its draw call.
struct CreatorParticleProps : NodeProps {
    std::shared_ptr<const ParticleConfig> config;
    /// This holds the frame, the blend and the shader of each particle.
    SpriteProps picture;
    /// The picture's image lies in this plist. The path is empty if the image is a file.
    Path embeddedIn;
    bool plays = true;
    bool removesOnFinish = false;
    std::uint32_t seed = 0;
    /// The system has run for this many seconds when the scene starts. With 0, the engine's rule decides.
    double startTime = 0;
    /// If there is a moment, it takes the place of `plays` and `startTime`.
    std::shared_ptr<const ParticleMoment> moment;

    NodeTraits traits() const override { return {.type = "CreatorParticles"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

/// Gives what a new ParticleSystem has in the editor.
ParticleConfig creatorParticleDefaults();

/// These are the editor's names. Its files keep each variance under the name with "Var" after it.
constexpr auto creatorParticleSpreads = std::to_array<std::pair<std::string_view, Spread ParticleConfig::*>>({
    {"life", &ParticleConfig::life},
    {"angle", &ParticleConfig::angle},
    {"startSize", &ParticleConfig::startSize},
    {"endSize", &ParticleConfig::endSize},
    {"startSpin", &ParticleConfig::startSpin},
    {"endSpin", &ParticleConfig::endSpin},
    {"speed", &ParticleConfig::speed},
    {"tangentialAccel", &ParticleConfig::tangentialAcceleration},
    {"radialAccel", &ParticleConfig::radialAcceleration},
    {"startRadius", &ParticleConfig::startRadius},
    {"endRadius", &ParticleConfig::endRadius},
    {"rotatePerS", &ParticleConfig::turnPerSecond},
});

/// Creator keeps the colours of particles as bytes.
struct ColorSpread {
    Color base;
    Color variance;

    static ColorSpread of(const std::array<Spread, 4>& channels);
    std::array<Spread, 4> channels() const;
};

void readCreatorParticles(const NodeReadContext& in);

/// Tells for how many frames the system has run by frame 0. One that stops has not, so that it can be seen.
int headStartOf(const ParticleConfig& config, const EngineProfile& engine);

}  // namespace quadshot
