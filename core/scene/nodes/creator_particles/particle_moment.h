#pragma once

#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

class Json;
class Value;

/// A particle system of Creator as it is in the middle of a game.
struct ParticleMoment {
    struct Living {
        /// From the emitter, along the axes of the space that the particles move with.
        Vec2 position{};
        float size = 0;
        /// In degrees clockwise.
        float spin = 0;
        Color color{};
        /// In seconds.
        float timeLeft = 0;

        bool operator==(const Living&) const = default;
    };

    /// For how many seconds it has emitted.
    double time = 0;
    bool isEmitting = true;
    /// It has not been started, so it has not finished either.
    bool isWaiting = false;
    /// In drawing order.
    std::vector<Living> particles;

    bool operator==(const ParticleMoment&) const = default;
};

ParticleMoment readParticleMoment(const Value& value);
Json toJson(const ParticleMoment& moment);

}  // namespace quadshot
