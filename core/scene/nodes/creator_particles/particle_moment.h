#pragma once

#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

class Json;
class Value;

/// This is a particle system of Creator as it is in the middle of a game.
struct ParticleMoment {
    struct Living {
        /// The position is measured from the emitter, along the axes of the space that the particles move with.
        Vec2 position{};
        float size = 0;
        /// The spin is in degrees clockwise.
        float spin = 0;
        Color color{};
        /// The time is in seconds.
        float timeLeft = 0;

        bool operator==(const Living&) const = default;
    };

    /// The system has emitted for this many seconds.
    double time = 0;
    bool isEmitting = true;
    /// It has not been started, so it has not finished either.
    bool isWaiting = false;
    /// They are in drawing order.
    std::vector<Living> particles;

    bool operator==(const ParticleMoment&) const = default;
};

ParticleMoment readParticleMoment(const Value& value);
Json toJson(const ParticleMoment& moment);

}  // namespace quadshot
