#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/nodes/creator_particles/particle_moment.h"
#include "core/scene/nodes/particles/particle_emitter.h"

namespace quadshot {

/// The emitter decides when particles are born and die, as Creator's Simulator.step does.
class CreatorEmitter {
public:
    struct Living {
        Particle particle;
        double timeLeft = 0;
    };

    CreatorEmitter(const ParticleConfig& config, std::uint32_t seed);

    /// New particles start from `origin`, and their direction is turned anticlockwise by `turn` radians.
    void advance(double dt, const Vec3& origin, float turn);
    /// Takes up from that moment. It does not say how its particles move, so each goes on as a new one of its age
    /// would.
    void resume(const ParticleMoment& moment, const Vec3& origin, float turn);
    const std::vector<Living>& particles() const { return particles_; }
    /// It has stopped, and its last particle has died.
    bool isFinished() const { return hasStopped_ && particles_.empty(); }

    /// Tells how many particles can be alive at once, if no step is longer than that many seconds.
    static double capacityOf(const ParticleConfig& config, double step = 1);

private:
    void emit(double dt, const Vec3& origin, float turn);
    Living spawn(const Vec3& origin, float turn);

    const ParticleConfig& config_;
    ParticleMotion motion_;
    double rate_;
    double duration_;
    double life_;
    std::vector<Living> particles_;
    double unspentTime_ = 0;
    double elapsed_ = 0;
    bool hasStopped_ = false;
};

}  // namespace quadshot
