#include "core/skeleton/spine/animation.h"

#include <algorithm>
#include <cmath>

namespace quadshot::spine {

Index SequenceStep::pictureAfter(double seconds, Index count) const {
    constexpr double roundingAllowance = 0.00001;
    const double last = count - 1;
    const double period = std::max(2 * last, 1.0);
    const double steps =
        index + (mode != Mode::Hold && delay > 0 ? std::floor(seconds / delay + roundingAllowance) : 0);
    const auto bounced = [&](double at) { return last - std::abs(std::fmod(at, period) - last); };
    double picture = steps;
    if (mode == Mode::Loop) picture = std::fmod(steps, count);
    if (mode == Mode::PingPong) picture = bounced(steps);
    if (mode == Mode::OnceReverse) picture = last - steps;
    if (mode == Mode::LoopReverse) picture = last - std::fmod(steps, count);
    if (mode == Mode::PingPongReverse) picture = bounced(steps + last);
    return picture > 0 ? static_cast<Index>(std::min(picture, last)) : 0;
}

}  // namespace quadshot::spine
