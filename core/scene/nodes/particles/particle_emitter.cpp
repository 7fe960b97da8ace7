#include "core/scene/nodes/particles/particle_emitter.h"

#include <algorithm>

#include <glm/geometric.hpp>

#include "core/base/portable_math.h"

namespace quadshot {

float ParticleMotion::sample(Spread spread) {
    // SplitMix64. The standard library's distributions differ from one implementation to the next.
    std::uint64_t bits = randomState_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return spread.base + spread.variance * (static_cast<float>(bits >> 40U) * 0x1p-23F - 1);
}

Particle ParticleMotion::spawn(const Vec3& worldPosition) {
    Particle particle;
    particle.timeLeft = std::max(sample(config_.life), 0.F);
    particle.spawnPosition = worldPosition;
    const auto rate = [&](float start, float end) { return (end - start) / particle.timeLeft; };
    for (int axis = 0; axis < 2; ++axis) particle.position[axis] = sample({0, config_.positionVariance[axis]});
    for (int channel = 0; channel < 4; ++channel) {
        const auto at = static_cast<std::size_t>(channel);
        particle.color[channel] = std::clamp(sample(config_.startColor[at]), 0.F, 1.F);
        particle.colorChange[channel] =
            rate(particle.color[channel], std::clamp(sample(config_.endColor[at]), 0.F, 1.F));
    }
    particle.size = std::max(sample(config_.startSize), 0.F);
    if (config_.endSize.base != ParticleConfig::sameAsStart)
        particle.sizeChange = rate(particle.size, std::max(sample(config_.endSize), 0.F));
    particle.spin = sample(config_.startSpin);
    particle.spinChange = rate(particle.spin, sample(config_.endSpin));
    particle.angle = toRadians(sample(config_.angle));

    if (config_.radiusMode) {
        particle.radius = sample(config_.startRadius);
        if (config_.endRadius.base != ParticleConfig::sameAsStart)
            particle.radiusChange = rate(particle.radius, sample(config_.endRadius));
        particle.angleChange = toRadians(sample(config_.turnPerSecond));
    } else {
        particle.velocity = Vec2(math::cos(particle.angle), math::sin(particle.angle)) * sample(config_.speed);
        particle.radialAcceleration = sample(config_.radialAcceleration);
        particle.tangentialAcceleration = sample(config_.tangentialAcceleration);
        if (config_.rotationIsDirection)
            particle.spin = -math::atan2(particle.velocity.y, particle.velocity.x) / toRadians(1);
    }
    return particle;
}

void ParticleEmitter::emit(float dt, const Vec3& worldPosition) {
    if (config_.maxParticles == 0 || (config_.duration >= 0 && elapsed_ > config_.duration)) return;
    const float interval = 1 / (static_cast<float>(config_.maxParticles) / config_.life.base);
    const int room = config_.maxParticles - static_cast<int>(particles_.size());
    if (room > 0) unspentTime_ += dt;
    const int count = std::clamp(truncateToInt(unspentTime_ / interval), 0, room);
    for (int i = 0; i < count; ++i) particles_.push_back(motion_.spawn(worldPosition));
    unspentTime_ -= interval * static_cast<float>(count);
    elapsed_ += dt;
}

void ParticleMotion::move(Particle& particle, float dt) const {
    if (config_.radiusMode) {
        particle.angle += particle.angleChange * dt;
        particle.radius += particle.radiusChange * dt;
        particle.position =
            -Vec2(math::cos(particle.angle), math::sin(particle.angle) * config_.yFlip) * particle.radius;
    } else {
        const Vec2 outward = particle.position == Vec2(0) ? Vec2(0) : glm::normalize(particle.position);
        const Vec2 around(-outward.y, outward.x);
        particle.velocity +=
            (outward * particle.radialAcceleration + around * particle.tangentialAcceleration + config_.gravity) * dt;
        particle.position += particle.velocity * dt * config_.yFlip;
    }
    particle.color += particle.colorChange * dt;
    particle.size = std::max(particle.size + particle.sizeChange * dt, 0.F);
    particle.spin += particle.spinChange * dt;
}

void ParticleEmitter::advance(float dt, const Vec3& worldPosition) {
    emit(dt, worldPosition);
    for (std::size_t i = 0; i < particles_.size();) {
        particles_[i].timeLeft -= dt;
        if (particles_[i].timeLeft > 0) {
            motion_.move(particles_[i++], dt);
        } else {
            particles_[i] = particles_.back();
            particles_.pop_back();
        }
    }
}

}  // namespace quadshot
