#include "core/runtime/spawn.h"

#include <algorithm>
#include <cfloat>
#include <optional>
#include <utility>
#include <vector>

namespace quadshot {
namespace {

/// What a tick does to one side of a pair, in this order.
struct Turn {
    bool starts = false;
    std::optional<float> time{};
    bool stops = false;
};

/// The clock of one side of a pair. Cocos2d-x's Spawn::initWithTwoActions puts the shorter side in a Sequence with a
/// DelayTime. A Sequence starts its first step only in its first update, so that side reads its start values late.
class Side {
public:
    Side(float own, float pair) : isPadded_(own < pair) {
        const float padded = own + std::max(pair - own, Action::instant);
        split_ = own > FLT_EPSILON ? own / padded : 0;
    }

    bool isPadded() const { return isPadded_; }
    bool isRunning() const { return phase_ == Phase::Running; }

    /// Returns whether the side starts with its pair.
    bool restart() {
        phase_ = isPadded_ ? Phase::Waiting : Phase::Running;
        return isRunning();
    }

    /// As Sequence::update. An ease that runs back into a side that is over starts it again.
    Turn advanceTo(float t) {
        if (!isPadded_) return {.time = t};
        const Phase before = std::exchange(phase_, t < split_ ? Phase::Running : Phase::Over);
        if (isRunning()) return {.starts = before != Phase::Running, .time = split_ != 0 ? t / split_ : 1};
        if (before == Phase::Over) return {};
        return {.starts = before == Phase::Waiting, .time = 1.F, .stops = true};
    }

private:
    enum class Phase : std::uint8_t { Waiting, Running, Over };

    bool isPadded_;
    float split_ = 0;
    Phase phase_ = Phase::Waiting;
};

/// The engine nests the actions in pairs, ((a, b), c). The pairs are walked in loops, as a list can be long.
class Spawn : public Cloneable<Spawn> {
public:
    explicit Spawn(const ActionSource& source) {
        for (const Value& value : source.listed()) {
            InnerAction action = source.inner(value);
            const float earlier = duration;
            duration = pairs_.empty() ? action->duration : std::max({earlier, action->duration, instant});
            const Side own(action->duration, duration);
            if (own.isPadded() && (action->startsFrom & changes) != 0) {
                value.warn(Warning::SpawnQuirk,
                           "in a Spawn, a shorter action reads its start value only after the actions before it have "
                           "changed that value, as in the engine");
            }
            steps += action->steps;
            takeOnPropertiesOf(*action);
            pairs_.push_back({Side(earlier, duration), own, std::move(action)});
        }
        duration = std::max(duration, instant);
    }

    void start(NodeRef target) override { startPair(pairs_.size() - 1, target); }

    void update(NodeRef target, float t) override {
        std::size_t innermost = pairs_.size() - 1;
        pairs_[innermost].turn = {.time = t};
        for (; innermost > 0; --innermost) {
            const Turn turn = pairs_[innermost].earlier.advanceTo(t);
            if (!turn.time) break;
            if (turn.starts) startPair(innermost - 1, target);
            pairs_[innermost - 1].turn = turn;
            t = *turn.time;
        }
        for (std::size_t index = innermost; index < pairs_.size(); ++index) {
            Pair& pair = pairs_[index];
            const Turn turn = pair.own.advanceTo(pair.turn.time.value_or(1));
            if (turn.starts) pair.action->start(target);
            if (turn.time) pair.action->update(target, *turn.time);
            if (turn.stops) pair.action->stop(target);
            if (pair.turn.stops) stopPair(index, target);
        }
    }

    void stop(NodeRef target) override { stopPair(pairs_.size() - 1, target); }

private:
    /// An action, and the pair that holds all those before it.
    struct Pair {
        Side earlier;
        Side own;
        InnerAction action;
        /// What the present update does to the pair as a whole.
        Turn turn{};
    };

    /// Starting changes nothing in the node, so the order does not matter.
    void startPair(std::size_t index, NodeRef target) {
        for (;; --index) {
            Pair& pair = pairs_[index];
            const bool startsNow = pair.own.restart();
            if (startsNow) pair.action->start(target);
            const bool earlierStartNow = pair.earlier.restart();
            if (index == 0 || !earlierStartNow) return;
        }
    }

    void stopPair(std::size_t index, NodeRef target) {
        std::size_t innermost = index;
        while (innermost > 0 && pairs_[innermost].earlier.isRunning()) --innermost;
        for (; innermost <= index; ++innermost) {
            if (pairs_[innermost].own.isRunning()) pairs_[innermost].action->stop(target);
        }
    }

    std::vector<Pair> pairs_;
};

}  // namespace

std::unique_ptr<Action> makeSpawn(const ActionSource& source) {
    return makeAction<Spawn>(source);
}

}  // namespace quadshot
