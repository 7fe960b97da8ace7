#include "core/scene/nodes/creator_particles/creator_emitter.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/base/limits.h"
#include "core/base/portable_math.h"
#include "core/scene/exact_time.h"

namespace quadshot {

CreatorEmitter::CreatorEmitter(const ParticleConfig& config, std::uint32_t seed)
    : config_(config),
      motion_(config, seed),
      rate_(asWritten(config.emissionRate)),
      duration_(asWritten(config.duration)),
      life_(asWritten(config.life.base)) {}

double CreatorEmitter::capacityOf(const ParticleConfig& config, double step) {
    // Files often ask for far more than their rate fills. All that a step emits are alive before any of them ages.
    const double longestLife = std::max(asWritten(config.life.base) + std::abs(asWritten(config.life.variance)), 0.0);
    return std::clamp<double>(std::ceil(asWritten(config.emissionRate) * (longestLife + std::max(step, 1.0))), 0,
                              config.maxParticles);
}

CreatorEmitter::Living CreatorEmitter::spawn(const Vec3& origin, float turn) {
    Particle particle = motion_.spawn(origin);
    particle.position += config_.sourcePosition;
    particle.angle += turn;
    const Vec2 straight = particle.velocity;
    particle.velocity = straight * math::cos(turn) + Vec2(-straight.y, straight.x) * math::sin(turn);
    if (config_.rotationIsDirection && !config_.radiusMode) particle.spin -= turn / toRadians(1);
    return {particle, config_.life.variance == 0 ? life_ : static_cast<double>(particle.timeLeft)};
}

void CreatorEmitter::resume(const ParticleMoment& moment, const Vec3& origin, float turn) {
    elapsed_ = moment.time;
    hasStopped_ = !moment.isEmitting && !moment.isWaiting;
    for (const ParticleMoment::Living& seen : moment.particles) {
        Particle particle = spawn(origin, turn).particle;
        constexpr int steps = 8;
        const float age = std::max(particle.timeLeft - seen.timeLeft, 0.F);
        for (int step = 0; step < steps; ++step) motion_.move(particle, age / steps);
        if (!limits::magnitude.allows(std::abs(particle.position.x) + std::abs(particle.position.y))) particle = {};
        particle.spawnPosition = origin + Vec3(seen.position - particle.position, 0);
        // Half a level is added, as a colour is rounded down when it is drawn.
        particle.color = (Vec4(seen.color.r, seen.color.g, seen.color.b, seen.color.a) + 0.5F) / 255.F;
        particle.size = seen.size;
        particle.spin = seen.spin;
        particles_.push_back({particle, seen.timeLeft});
    }
}

void CreatorEmitter::emit(double dt, const Vec3& origin, float turn) {
    const auto hasRoom = [&] { return std::ssize(particles_) < config_.maxParticles; };
    const double interval = 1 / rate_;
    if (hasRoom()) unspentTime_ += dt;
    for (; hasRoom() && unspentTime_ > interval; unspentTime_ -= interval) particles_.push_back(spawn(origin, turn));
    elapsed_ += dt;
    hasStopped_ = duration_ != ParticleConfig::endless && elapsed_ > duration_;
}

void CreatorEmitter::advance(double dt, const Vec3& origin, float turn) {
    if (!hasStopped_ && rate_ > 0) emit(dt, origin, turn);
    for (std::size_t i = 0; i < particles_.size();) {
        particles_[i].timeLeft -= dt;
        if (particles_[i].timeLeft > 0) {
            motion_.move(particles_[i++].particle, static_cast<float>(dt));
        } else {
            particles_[i] = particles_.back();
            particles_.pop_back();
        }
    }
}

}  // namespace quadshot
