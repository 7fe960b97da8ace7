#include "core/scene/nodes/particles/particle_emitter.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

namespace quadshot {

float ParticleEmitter::draw(Spread spread) {
    // SplitMix64. The standard library's distributions differ from one implementation to the next.
    std::uint64_t bits = randomState_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27U) * 0x94D049BB133111EBU;
    return spread.base + spread.variance * (static_cast<float>(bits >> 40U) * 0x1p-23F - 1);
}

Particle ParticleEmitter::bear(const Vec3& worldPosition) {
    Particle born;
    born.timeLeft = std::max(draw(recipe_.life), 0.F);
    born.birthplace = worldPosition;
    const auto rate = [&](float start, float end) { return (end - start) / born.timeLeft; };
    for (int axis = 0; axis < 2; ++axis) born.position[axis] = draw({0, recipe_.positionVariance[axis]});
    for (int channel = 0; channel < 4; ++channel) {
        const auto at = static_cast<std::size_t>(channel);
        born.color[channel] = std::clamp(draw(recipe_.startColor[at]), 0.F, 1.F);
        born.colorChange[channel] = rate(born.color[channel], std::clamp(draw(recipe_.endColor[at]), 0.F, 1.F));
    }
    born.size = std::max(draw(recipe_.startSize), 0.F);
    if (recipe_.endSize.base != ParticleRecipe::sameAsStart)
        born.sizeChange = rate(born.size, std::max(draw(recipe_.endSize), 0.F));
    born.spin = draw(recipe_.startSpin);
    born.spinChange = rate(born.spin, draw(recipe_.endSpin));
    born.angle = toRadians(draw(recipe_.angle));

    if (recipe_.radiusMode) {
        born.radius = draw(recipe_.startRadius);
        if (recipe_.endRadius.base != ParticleRecipe::sameAsStart)
            born.radiusChange = rate(born.radius, draw(recipe_.endRadius));
        born.angleChange = toRadians(draw(recipe_.turnPerSecond));
    } else {
        born.velocity = Vec2(std::cos(born.angle), std::sin(born.angle)) * draw(recipe_.speed);
        born.radialAcceleration = draw(recipe_.radialAcceleration);
        born.tangentialAcceleration = draw(recipe_.tangentialAcceleration);
        if (recipe_.rotationIsDirection) born.spin = -std::atan2(born.velocity.y, born.velocity.x) / toRadians(1);
    }
    return born;
}

void ParticleEmitter::emit(float dt, const Vec3& worldPosition) {
    if (recipe_.maxParticles == 0 || (recipe_.duration >= 0 && elapsed_ > recipe_.duration)) return;
    const float interval = 1 / (static_cast<float>(recipe_.maxParticles) / recipe_.life.base);
    const int room = recipe_.maxParticles - static_cast<int>(particles_.size());
    if (room > 0) unspentTime_ += dt;
    const int count = std::clamp(truncateToInt(unspentTime_ / interval), 0, room);
    for (int i = 0; i < count; ++i) particles_.push_back(bear(worldPosition));
    unspentTime_ -= interval * static_cast<float>(count);
    elapsed_ += dt;
}

void ParticleEmitter::move(Particle& particle, float dt) const {
    if (recipe_.radiusMode) {
        particle.angle += particle.angleChange * dt;
        particle.radius += particle.radiusChange * dt;
        particle.position = -Vec2(std::cos(particle.angle), std::sin(particle.angle) * recipe_.yFlip) * particle.radius;
    } else {
        const Vec2 outward = particle.position == Vec2(0) ? Vec2(0) : glm::normalize(particle.position);
        const Vec2 around(-outward.y, outward.x);
        particle.velocity +=
            (outward * particle.radialAcceleration + around * particle.tangentialAcceleration + recipe_.gravity) * dt;
        particle.position += particle.velocity * dt * recipe_.yFlip;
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
            move(particles_[i++], dt);
        } else {
            particles_[i] = particles_.back();
            particles_.pop_back();
        }
    }
}

}  // namespace quadshot
