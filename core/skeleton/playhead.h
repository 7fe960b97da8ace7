#pragma once

#include <limits>

namespace quadshot::skeleton {

struct Timing {
    /// The duration is in seconds.
    double duration = std::numeric_limits<double>::infinity();
    bool loops = false;
    double timeScale = 1;
    /// It has played this far when the scene starts.
    double start = 0;
    /// Creator's cache modes show poses that were sampled sixty times a second.
    bool isCached = false;
    /// A cache that loops stops after this many rounds, unless it is 0.
    int rounds = 0;
};

/// Turns the ticks of a scene into the time of an animation.
class Playhead {
public:
    explicit Playhead(const Timing& timing);

    void advance(double seconds);
    /// Gives the moment of the animation that shows now.
    double time() const { return time_; }

private:
    bool goesRoundAgain() const { return timing_.loops && (timing_.rounds == 0 || roundsDone_ + 1 < timing_.rounds); }
    void showSample();

    Timing timing_;
    double clock_ = 0;
    double time_ = 0;
    /// Only the cache modes use these.
    double sample_ = 0;
    double lastSample_ = 0;
    double roundsDone_ = 0;
};

}  // namespace quadshot::skeleton
