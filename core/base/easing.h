#pragma once

#include <cstdint>
#include <optional>

namespace quadshot {

/// An easing curve turns a share of the time into a weight, which may leave 0 to 1.
struct Ease {
    /// These are in the order of Cocos Studio's numbers, which end before Power.
    enum class Family : std::uint8_t {
        Sine,
        Quadratic,
        Cubic,
        Quartic,
        Quintic,
        Exponential,
        Circle,
        Elastic,
        Back,
        Bounce,
        Power,
    };
    enum class Ends : std::uint8_t { In, Out, InOut, OutIn };

    Family family = Family::Sine;
    Ends ends = Ends::In;
    /// This is the exponent of Power, or the period of Elastic. Without it, the engine's default applies.
    std::optional<float> rate{};

    /// Gives the weight of an action or of a Studio key. Cocos2d-x computes it in floats.
    float inCocos2dx(float share) const;
    double inCreator(double share) const;
};

}  // namespace quadshot
