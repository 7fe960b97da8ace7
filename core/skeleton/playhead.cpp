#include "core/skeleton/playhead.h"

#include <algorithm>
#include <cmath>

namespace quadshot::skeleton {
namespace {

/// These are SkeletonCache's FrameTime and MaxCacheTime.
constexpr double sampleStep = 1.0 / 60;
constexpr double longestCache = 30;

}  // namespace

// Times are sums of steps, as in the engine: where one meets a key, its last bit decides what shows.

Playhead::Playhead(const Timing& timing) : timing_(timing) {
    if (timing.isCached) {
        time_ = sampleStep;
        for (double sampled = sampleStep; sampled < std::min(timing.duration, longestCache); ++lastSample_)
            sampled += sampleStep;
    }
    clock_ = timing.start;
    if (timing.isCached && timing.loops) {
        const double period = (lastSample_ + 1) * sampleStep;
        roundsDone_ = std::floor(clock_ / period);
        if (timing.rounds == 0 || roundsDone_ < timing.rounds) clock_ = std::fmod(clock_, period);
    }
    advance(0);
}

void Playhead::advance(double seconds) {
    clock_ += seconds * timing_.timeScale;
    if (timing_.isCached) return showSample();
    if (!timing_.loops) {
        time_ = std::min(clock_, timing_.duration);
    } else if (timing_.duration > 0) {
        time_ = std::fmod(clock_, timing_.duration);
    }
}

void Playhead::showSample() {
    double wanted = std::floor(clock_ / sampleStep);
    if (wanted > lastSample_ && goesRoundAgain()) {
        wanted = clock_ = 0;
        ++roundsDone_;
    }
    wanted = std::clamp(wanted, 0.0, lastSample_);
    if (wanted < sample_) {
        sample_ = 0;
        time_ = sampleStep;
    }
    for (; sample_ < wanted; ++sample_) time_ += sampleStep;
}

}  // namespace quadshot::skeleton
