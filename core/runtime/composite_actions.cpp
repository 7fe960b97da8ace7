#include <cfloat>
#include <cmath>

#include "core/runtime/action_reader.h"
#include "core/runtime/spawn.h"

namespace quadshot {
namespace {

void complete(const InnerAction& action, NodeRef target) {
    action->update(target, 1);
    action->stop(target);
}

class DelayTime : public Cloneable<DelayTime> {
public:
    explicit DelayTime(const ActionSource& source) { duration = source.duration(); }
    void update(NodeRef /*target*/, float /*t*/) override {}
};

class Sequence : public Cloneable<Sequence> {
public:
    explicit Sequence(const ActionSource& source) {
        for (const Value& value : source.listed()) {
            InnerAction action = source.inner(value);
            changes |= action->changes;
            const float before = duration;
            duration += action->duration;
            steps += action->steps;
            parts_.push_back({std::move(action), before > FLT_EPSILON ? before / duration : 0});
        }
        duration = std::max(duration, instant);
    }

    void start(NodeRef /*target*/) override { current_ = none; }

    void update(NodeRef target, float t) override {
        // The engine nests a sequence in pairs, ((a, b), c). Dividing t in the same way rounds the same way.
        std::size_t due = parts_.size() - 1;
        for (; due > 0 && t < parts_[due].start; --due) t = parts_[due].start != 0 ? t / parts_[due].start : 1;
        if (due > 0) t = parts_[due].start == 1 ? 1 : (t - parts_[due].start) / (1 - parts_[due].start);
        moveTo(due, target);
        parts_[due].action->update(target, t);
    }

    void stop(NodeRef target) override {
        if (current_ != none) parts_[current_].action->stop(target);
    }

private:
    static constexpr std::size_t none = SIZE_MAX;

    struct Part {
        InnerAction action;
        /// This is a fraction of the time from the sequence's start to this part's end.
        float start;
    };

    /// Completes the parts that a tick jumps over. If an ease runs back out of a part, the engine rewinds that part and
    /// starts the pair before it anew, so the earlier parts all run again.
    void moveTo(std::size_t due, NodeRef target) {
        if (current_ != none && current_ > due) {
            parts_[current_].action->update(target, 0);
            parts_[current_].action->stop(target);
            current_ = none;
        }
        if (current_ == none) parts_[current_ = 0].action->start(target);
        while (current_ < due) {
            complete(parts_[current_].action, target);
            parts_[++current_].action->start(target);
        }
    }

    std::vector<Part> parts_;
    std::size_t current_ = none;
};

class Repeat : public Cloneable<Repeat> {
public:
    explicit Repeat(const ActionSource& source)
        : inner_(source.inner(source.fields.need("action"))), times_(source.fields.need("times").integer(1)) {
        duration = std::max(inner_->duration * static_cast<float>(times_), instant);
        steps = 1 + inner_->steps * std::min(static_cast<float>(times_), source.dt / inner_->duration + 1);
        takeOnPropertiesOf(*inner_);
        round_ = inner_->duration / duration;
        if (endOfRound(times_ - 1) <= 1) return;
        source.fields.object().warn(Warning::RepeatQuirk,
                                    "the engine's rounding makes it miss the end of its last round and go back to that "
                                    "round's start; change the duration a little");
    }

    void start(NodeRef target) override {
        done_ = 0;
        inner_->start(target);
    }

    void update(NodeRef target, float t) override {
        if (done_ == times_) return;
        if (t < endOfRound(done_)) return inner_->update(target, std::fmod(t * static_cast<float>(times_), 1.F));
        while (done_ < times_ && t >= endOfRound(done_)) {
            complete(inner_, target);
            if (++done_ < times_) inner_->start(target);
        }
        if (done_ < times_ && std::abs(t - 1) < FLT_EPSILON) {
            inner_->update(target, 1);
            if (++done_ == times_) inner_->stop(target);
        }
        // On the tick that enters a round, Repeat::update passes on a share of the whole action and not of that round.
        if (done_ < times_) inner_->update(target, t - (endOfRound(done_) - round_));
    }

    void stop(NodeRef target) override {
        if (done_ < times_) inner_->stop(target);
    }

    bool isDone(bool /*timeIsUp*/) const override { return done_ == times_; }

private:
    float endOfRound(int index) const { return round_ * static_cast<float>(index + 1); }

    InnerAction inner_;
    int times_;
    /// This is one round as a share of the whole.
    float round_ = 0;
    int done_ = 0;
};

/// The runner does the repeating, so this is only its inner action with a mark.
std::unique_ptr<Action> makeRepeatForever(const ActionSource& source) {
    std::unique_ptr<Action> action = source.inner(source.fields.need("action"))->clone();
    action->repeatsForever = true;
    return action;
}

constexpr auto compositeTypes = std::to_array<ActionType>({
    {"DelayTime", makeAction<DelayTime>},
    {"Sequence", makeAction<Sequence>},
    {"Spawn", makeSpawn},
    {"Repeat", makeAction<Repeat>},
    {"RepeatForever", makeRepeatForever},
});

}  // namespace

std::span<const ActionType> compositeActionTypes() {
    return compositeTypes;
}

}  // namespace quadshot
