#include <cfloat>

#include "core/runtime/action_reader.h"

namespace quadshot {
namespace {

std::vector<InnerAction> readInnerActions(const ActionSource& source) {
    std::vector<InnerAction> actions;
    for (const Value& value : source.fields.need("actions").tuple(1, SIZE_MAX, "a list of one or more actions"))
        actions.push_back(source.inner(value));
    return actions;
}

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
        for (InnerAction& action : readInnerActions(source)) {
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
        /// As a fraction of the time from the sequence's start to this part's end.
        float start;
    };

    /// Completes the parts that a tick jumps over, and rewinds those that an ease runs back through.
    void moveTo(std::size_t due, NodeRef target) {
        if (current_ == none) parts_[current_ = 0].action->start(target);
        while (current_ != due) {
            const bool forwards = current_ < due;
            parts_[current_].action->update(target, forwards ? 1 : 0);
            parts_[current_].action->stop(target);
            parts_[forwards ? ++current_ : --current_].action->start(target);
        }
    }

    std::vector<Part> parts_;
    std::size_t current_ = none;
};

class Spawn : public Cloneable<Spawn> {
public:
    explicit Spawn(const ActionSource& source) : actions_(readInnerActions(source)), finished_(actions_.size()) {
        duration = instant;
        for (const InnerAction& action : actions_) {
            duration = std::max(duration, action->duration);
            steps += action->steps;
        }
    }

    void start(NodeRef target) override {
        finished_.assign(actions_.size(), false);
        for (const InnerAction& action : actions_) action->start(target);
    }

    void update(NodeRef target, float t) override {
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            const float end = actions_[i]->duration / duration;
            const bool isOver = end < 1 && t >= end;
            if (!isOver) actions_[i]->update(target, t / end);
            if (isOver && !finished_[i]) complete(actions_[i], target);
            finished_[i] = isOver;
        }
    }

    void stop(NodeRef target) override {
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            if (!finished_[i]) actions_[i]->stop(target);
        }
    }

private:
    std::vector<InnerAction> actions_;
    std::vector<bool> finished_;
};

class Repeat : public Cloneable<Repeat> {
public:
    explicit Repeat(const ActionSource& source)
        : inner_(source.inner(source.fields.need("action"))), times_(source.fields.need("times").integer(1)) {
        duration = std::max(inner_->duration * static_cast<float>(times_), instant);
        steps = 1 + inner_->steps * std::min(static_cast<float>(times_), source.dt / inner_->duration + 1);
    }

    void start(NodeRef target) override {
        done_ = 0;
        inner_->start(target);
    }

    void update(NodeRef target, float t) override {
        const float round = inner_->duration / duration;
        while (done_ < times_ && (t >= round * static_cast<float>(done_ + 1) || t >= 1)) {
            complete(inner_, target);
            if (++done_ < times_) inner_->start(target);
        }
        if (done_ < times_) inner_->update(target, t * static_cast<float>(times_) - static_cast<float>(done_));
    }

private:
    InnerAction inner_;
    int times_;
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
    {"Spawn", makeAction<Spawn>},
    {"Repeat", makeAction<Repeat>},
    {"RepeatForever", makeRepeatForever},
});

}  // namespace

std::span<const ActionType> compositeActionTypes() {
    return compositeTypes;
}

}  // namespace quadshot
