#include "core/skeleton/dragonbones/timeline.h"

#include <algorithm>
#include <cmath>

#include "core/skeleton/plane.h"

namespace quadshot::dragonbones {
namespace {

/// The engine starts the first and the last curve of a chain at (0, 0), and ends both at (1, 1).
double heightOfCurve(const std::vector<double>& numbers, double x) {
    constexpr std::size_t stride = 6;
    constexpr double precision = 0.0001;
    const auto pointAt = [&](std::size_t i) { return skeleton::Point(numbers[i], numbers[i + 1]); };
    const auto isFollowed = [&](std::size_t start) { return start + stride + 4 <= numbers.size(); };
    std::size_t start = 0;
    while (isFollowed(start) && numbers[start + 4] < x) start += stride;
    const bool isInner = start > 0 && isFollowed(start);
    const skeleton::Bezier curve{isInner ? pointAt(start - 2) : skeleton::Point(0), pointAt(start), pointAt(start + 2),
                                 isInner ? pointAt(start + 4) : skeleton::Point(1)};
    skeleton::Point found{};
    for (double low = 0, high = 1; high - low > precision;) {
        const double middle = (low + high) / 2;
        found = curve.at(middle);
        (found.x < x ? low : high) = middle;
    }
    return std::round(found.y / precision) * precision;
}

/// The engine follows chords of a curve, two more than the key has frames.
double alongChords(const Tween& tween, double share, double frames) {
    const bool isSampled = tween.kind == Tween::Kind::Samples;
    const double chords = isSampled ? static_cast<double>(tween.numbers.size() + 1) : frames + 2;
    const auto heightAt = [&](double corner) {
        if (corner <= 0 || corner >= chords) return corner <= 0 ? 0.0 : 1.0;
        return isSampled ? tween.numbers[static_cast<std::size_t>(corner) - 1]
                         : heightOfCurve(tween.numbers, corner / chords);
    };
    const double chord = std::floor(share * chords);
    const double from = heightAt(chord);
    return from + (heightAt(chord + 1) - from) * (share * chords - chord);
}

double eased(const Tween& tween, double share, double frames) {
    const auto toward = [&](double full) { return share + (full - share) * tween.strength; };
    switch (tween.kind) {
        case Tween::Kind::Line: return share;
        case Tween::Kind::QuadIn: return toward(share * share);
        case Tween::Kind::QuadOut: return toward(1 - (1 - share) * (1 - share));
        case Tween::Kind::SineInOut: return toward((1 - skeleton::direction(share * 180).x) / 2);
        case Tween::Kind::Samples:
        case Tween::Kind::Curve: return alongChords(tween, share, frames);
        case Tween::Kind::None: break;
    }
    return 0;
}

}  // namespace

double shortTurn(double degrees) {
    return -skeleton::wrapped(-degrees);
}

Progress::Place Progress::place() const {
    const double duration = frames / frameRate;
    const double passed = std::abs(seconds);
    if (playTimes > 0 && !(passed < playTimes * duration)) return {playTimes - 1.0, seconds < 0 ? 0 : frames};
    const double within = std::fmod(passed, duration);
    return {std::floor(passed / duration), (seconds < 0 ? duration - within : within) * frameRate};
}

Sample::Sample(const Timeline& timeline, Progress progress) : timeline_(&timeline) {
    progress.seconds = progress.seconds / timeline.stretch + timeline.lead * progress.frames / progress.frameRate;
    const auto [round, frame] = progress.place();
    const std::vector<Key>& keys = timeline.keys;
    const auto next = std::ranges::upper_bound(keys.begin() + 1, keys.end(), frame, {}, &Key::frame);
    from_ = to_ = static_cast<std::size_t>(next - keys.begin()) - 1;
    // The last key leads back to the first, unless this is the last round.
    if (next == keys.end() && progress.playTimes > 0 && round >= progress.playTimes - 1) return;
    const double length = (next != keys.end() ? next->frame : progress.frames) - keys[from_].frame;
    if (!(length > 0 && frame > keys[from_].frame)) return;
    to_ = (from_ + 1) % keys.size();
    share_ = eased(keys[from_].tween, (frame - keys[from_].frame) / length, length);
}

double Sample::operator[](std::size_t channel) const {
    const double change = timeline_->valueOf(to_, channel) - held(channel);
    const bool turnsBack = timeline_->kind == Timeline::Kind::Rotation && channel == 0 && to_ < from_;
    return held(channel) + (turnsBack ? shortTurn(change) : change) * share_;
}

}  // namespace quadshot::dragonbones
