#include "core/compare/outline.h"

#include <cmath>

#include <fmt/format.h>

namespace quadshot {

std::string spellNumber(double value) {
    constexpr double steps = 1000;
    // Adding 0 turns -0 into 0.
    return fmt::format("{}", std::round(value * steps) / steps + 0.0);
}

std::string spellPair(Vec2 pair) {
    return fmt::format("({}, {})", spellNumber(pair.x), spellNumber(pair.y));
}

}  // namespace quadshot
