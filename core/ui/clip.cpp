#include "core/ui/clip.h"

#include <algorithm>

namespace quadshot::ui {

PropertyValue Track::valueAt(double time, double slack) const {
    const auto next = std::ranges::upper_bound(keys, time + slack, {}, &Key::time);
    if (next == keys.begin()) return next->value;
    const Key& key = *(next - 1);
    if (next == keys.end() || time - key.time <= slack || property->type > Property::Type::Color) return key.value;
    const double share = (time - key.time) / (next->time - key.time);
    const double weight = key.curve ? key.curve(share) : share;
    return {key.value.numbers + (next->value.numbers - key.value.numbers) * weight};
}

double ClipAsset::timeAt(double clock) const {
    if (duration <= 0) return 0;
    const double elapsed = loops ? std::abs(clock) : std::min(std::abs(clock), duration);
    // A round that has just ended shows its end, and not the start of the next.
    const double rest = std::fmod(elapsed, duration);
    const double time = rest == 0 && elapsed > 0 ? duration : rest;
    const bool isOddRound = std::fmod(std::round((elapsed - time) / duration), 2) == 1;
    const bool runsBackwards = (isReversed != (pingPongs && isOddRound)) != (clock < 0);
    return runsBackwards ? duration - time : time;
}

}  // namespace quadshot::ui
