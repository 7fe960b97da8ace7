#pragma once

#include <cmath>

#include "core/base/fields.h"

namespace quadshot {

// Creator keeps its clocks as doubles and compares them exactly, so a float's rounding can move an event by a frame.

/// Gives the number as a file spells it: 0.2, not 0.200000003.
inline double asWritten(float value) {
    return std::isfinite(value) ? Json(value).number() : 0;
}

/// Reads a time that is not negative, with all its digits. It is 0 if the key is absent.
inline double readSeconds(Fields& fields, std::string_view key) {
    const std::optional<Value> seconds = fields.find(key);
    if (!seconds) return 0;
    seconds->number(0);  // This checks the number, but rounds it to a float.
    return seconds->json().number();
}

/// Gives the step of a tick, for a rate of frames that has at most three decimals.
inline double exactStep(float dt) {
    return dt > 0 ? 1000 / std::round(1000 / static_cast<double>(dt)) : 0;
}

}  // namespace quadshot
