#pragma once

#include <vector>

#include "core/assets/particle_config.h"

namespace quadshot {

struct Particle {
    float timeLeft = 0;
    /// Where the emitter was in the world when this was born: particles stay behind when it moves.
    Vec3 spawnPosition{};
    Vec2 position{};
    Vec4 color{};
    Vec4 colorChange{};
    float size = 0;
    float sizeChange = 0;
    float spin = 0;
    float spinChange = 0;

    Vec2 velocity{};
    float radialAcceleration = 0;
    float tangentialAcceleration = 0;

    float angle = 0;
    float angleChange = 0;
    float radius = 0;
    float radiusChange = 0;
};

/// How particles start and move, on random numbers that depend on the seed alone.
class ParticleMotion {
public:
    ParticleMotion(const ParticleConfig& config, std::uint32_t seed) : config_(config), randomState_(seed) {}

    Particle spawn(const Vec3& worldPosition);
    void move(Particle& particle, float dt) const;

private:
    float sample(Spread spread);

    const ParticleConfig& config_;
    std::uint64_t randomState_;
};

/// When particles are born and die in Cocos2d-x.
class ParticleEmitter {
public:
    ParticleEmitter(const ParticleConfig& config, std::uint32_t seed) : config_(config), motion_(config, seed) {}

    void advance(float dt, const Vec3& worldPosition);
    const std::vector<Particle>& particles() const { return particles_; }

private:
    void emit(float dt, const Vec3& worldPosition);

    const ParticleConfig& config_;
    ParticleMotion motion_;
    std::vector<Particle> particles_;
    float unspentTime_ = 0;
    float elapsed_ = 0;
};

}  // namespace quadshot
