#include <algorithm>
#include <cmath>

#include "core/runtime/action_reader.h"
#include "core/scene/renderer.h"

namespace quadshot {
namespace {

/// Rounds down, and wraps when an ease overshoots, as the engine's cast does.
std::uint8_t channelBetween(std::uint8_t from, std::uint8_t to, float t) {
    return static_cast<std::uint8_t>(truncateToInt(static_cast<float>(from) + static_cast<float>(to - from) * t));
}

/// Fades to a fixed opacity, or to the one given if that is negative.
template <int Opacity>
class Fade : public Cloneable<Fade<Opacity>> {
public:
    explicit Fade(const ActionSource& source)
        : to_(static_cast<std::uint8_t>(Opacity < 0 ? source.fields.need("opacity").integer(0, 255) : Opacity)) {
        this->duration = source.duration();
        this->changes = this->startsFrom = property::opacity;
    }

    void start(NodeRef target) override { from_ = target.node().color.a; }
    void update(NodeRef target, float t) override {
        Color color = target.node().color;
        color.a = channelBetween(from_, to_, t);
        target.tree->setColor(target.id, color);
    }

private:
    std::uint8_t from_ = 0;
    std::uint8_t to_;
};

class TintTo : public Cloneable<TintTo> {
public:
    explicit TintTo(const ActionSource& source) : to_(source.fields.need("color").color()) {
        duration = source.duration();
        changes = startsFrom = property::color;
    }

    void start(NodeRef target) override { from_ = target.node().color; }
    void update(NodeRef target, float t) override {
        target.tree->setColor(target.id, {channelBetween(from_.r, to_.r, t), channelBetween(from_.g, to_.g, t),
                                          channelBetween(from_.b, to_.b, t), target.node().color.a});
    }

private:
    Color from_;
    Color to_;
};

class Blink : public Cloneable<Blink> {
public:
    explicit Blink(const ActionSource& source)
        : period_(1 / static_cast<float>(source.fields.need("times").integer(1))) {
        duration = source.duration();
        changes = startsFrom = property::visibility;
    }

    void start(NodeRef target) override { wasVisible_ = target.node().visible; }
    void update(NodeRef target, float t) override {
        target.tree->setVisible(target.id, std::fmod(t, period_) > period_ / 2);
    }
    void stop(NodeRef target) override { target.tree->setVisible(target.id, wasVisible_); }

private:
    float period_;
    bool wasVisible_ = true;
};

template <bool Visible>
class SetVisible : public Cloneable<SetVisible<Visible>> {
public:
    explicit SetVisible(const ActionSource& /*source*/) { this->changes = property::visibility; }
    void update(NodeRef target, float /*t*/) override { target.tree->setVisible(target.id, Visible); }
};

class RemoveSelf : public Cloneable<RemoveSelf> {
public:
    explicit RemoveSelf(const ActionSource& /*source*/) { changes = property::parent; }
    void update(NodeRef target, float /*t*/) override {
        // Cocos2d-x's Node::removeFromParentAndCleanup needs a parent. A stencil and the notification node have none.
        if (!target.node().description->isAttachment) target.tree->remove(target.id);
    }
};

class Animate : public Cloneable<Animate> {
public:
    explicit Animate(const ActionSource& source)
        : delay_(source.fields.need("delay").number(0)),
          loops_(static_cast<float>(source.fields.integer("loops", 1, 1))) {
        auto frames = std::make_shared<std::vector<const SpriteFrame*>>();
        for (const Value& name : source.fields.need("frames").tuple(1, SIZE_MAX, "a list of frame names"))
            frames->push_back(source.frame(name));
        frames_ = frames;
        if (source.fields.flag("restoreOriginalFrame")) first_ = source.frame(std::nullopt);
        duration = std::max(static_cast<float>(frames_->size()) * delay_ * loops_, instant);
    }

    void start(NodeRef target) override {
        next_ = 0;
        loop_ = 0;
        if (first_ == nullptr) return;
        const SpriteFrame* present = rendererOf(target).shownFrame();
        restored_ = present != nullptr ? present : first_;
    }
    void update(NodeRef target, float t) override {
        if (t < 0) return;
        if (t < 1) {
            if (std::trunc(t * loops_) > loop_) {
                next_ = 0;
                ++loop_;
            }
            t = std::fmod(t * loops_, 1.F);
        }
        // Each frame's start is rounded as the engine rounds it, for the ticks that land right on one.
        const auto count = static_cast<float>(frames_->size());
        const float round = count * delay_;
        auto index = static_cast<std::size_t>(
            std::clamp(truncateToInt(t * count) + 1, 0, static_cast<int>(frames_->size()) - 1));
        while (index > 0 && static_cast<float>(index) * (round / count) / round > t) --index;
        // Within a loop the engine only goes forwards, even if an ease runs back.
        if (index < next_) return;
        next_ = index + 1;
        rendererOf(target).showFrame(*target.tree, target.id, *(*frames_)[index]);
    }
    void stop(NodeRef target) override {
        if (restored_ != nullptr) rendererOf(target).showFrame(*target.tree, target.id, *restored_);
    }

private:
    static Renderer& rendererOf(NodeRef target) {
        QUADSHOT_ASSERT(target.node().renderer != nullptr);
        return *target.node().renderer;
    }

    std::shared_ptr<const std::vector<const SpriteFrame*>> frames_;
    float delay_;
    float loops_;
    /// These are the node's own frame, and the one that it had as the action started. Both are null if nothing is
    /// restored.
    const SpriteFrame* first_ = nullptr;
    const SpriteFrame* restored_ = nullptr;
    std::size_t next_ = 0;
    float loop_ = 0;
};

constexpr auto appearanceTypes = std::to_array<ActionType>({
    {"FadeIn", makeAction<Fade<255>>},
    {"FadeOut", makeAction<Fade<0>>},
    {"FadeTo", makeAction<Fade<-1>>},
    {"TintTo", makeAction<TintTo>},
    {"Blink", makeAction<Blink>},
    {"Show", makeAction<SetVisible<true>>},
    {"Hide", makeAction<SetVisible<false>>},
    {"RemoveSelf", makeAction<RemoveSelf>},
    {"Animate", makeAction<Animate>},
});

}  // namespace

std::span<const ActionType> appearanceActionTypes() {
    return appearanceTypes;
}

}  // namespace quadshot
