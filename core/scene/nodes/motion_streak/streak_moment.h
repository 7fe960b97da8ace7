#pragma once

#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

class Json;
class Value;

/// This is the trail of a MotionStreak as it is in the middle of a game.
struct StreakMoment {
    /// A rung is a line across the trail, in the node's space.
    struct Rung {
        Vec2 left{};
        Vec2 right{};
        /// The rung has this share of its life left, which is also its share of the opacity and its row of the image.
        float life = 0;

        bool operator==(const Rung&) const = default;
    };

    Color color{};
    /// The rungs run from the tail to the head.
    std::vector<Rung> trail;

    bool operator==(const StreakMoment&) const = default;
};

StreakMoment readStreakMoment(const Value& value);
Json toJson(const StreakMoment& moment);

}  // namespace quadshot
