#include <cmath>

#include "core/runtime/action_reader.h"

namespace quadshot {
namespace {

/// Moves a node along a path. What other actions do to its position meanwhile is kept, so moves add up.
template <typename Derived>
class Travel : public Cloneable<Derived> {
public:
    Travel() { this->changes = property::position; }

    void start(NodeRef target) override { origin_ = lastSet_ = target.transform().position; }
    void update(NodeRef target, float t) override {
        Vec3& position = target.editTransform().position;
        origin_ += position - lastSet_;
        position = lastSet_ = origin_ + static_cast<const Derived*>(this)->offsetAt(t);
    }

private:
    Vec3 origin_{};
    Vec3 lastSet_{};
};

template <bool Absolute>
class Move : public Travel<Move<Absolute>> {
public:
    explicit Move(const ActionSource& source) : given_(source.fields.need("position").vec2Or3(0)) {
        this->duration = source.duration();
        if (Absolute) this->startsFrom = property::position;
    }

    void start(NodeRef target) override {
        Travel<Move>::start(target);
        change_ = Absolute ? given_ - target.transform().position : given_;
    }
    Vec3 offsetAt(float t) const { return change_ * t; }

private:
    Vec3 given_;
    Vec3 change_{};
};

class JumpBy : public Travel<JumpBy> {
public:
    explicit JumpBy(const ActionSource& source)
        : change_(source.fields.need("position").vec2()),
          height_(source.fields.need("height").number()),
          jumps_(static_cast<float>(source.fields.integer("jumps", 1, 0))) {
        duration = source.duration();
    }

    Vec3 offsetAt(float t) const {
        const float phase = std::fmod(t * jumps_, 1.F);
        return {change_.x * t, height_ * 4 * phase * (1 - phase) + change_.y * t, 0};
    }

private:
    Vec2 change_;
    float height_;
    float jumps_;
};

class BezierBy : public Travel<BezierBy> {
public:
    explicit BezierBy(const ActionSource& source)
        : points_{source.fields.need("control1").vec2(), source.fields.need("control2").vec2(),
                  source.fields.need("position").vec2()} {
        duration = source.duration();
    }

    Vec3 offsetAt(float t) const {
        const float rest = 1 - t;
        return {3 * t * rest * rest * points_[0] + 3 * t * t * rest * points_[1] + t * t * t * points_[2], 0};
    }

private:
    std::array<Vec2, 3> points_;
};

/// Takes one member of the pose from where it starts, by the change that `Rule::change(start, given)` works out.
template <typename Rule>
class Tween : public Cloneable<Tween<Rule>> {
public:
    explicit Tween(const ActionSource& source) : given_(Rule::read(source.fields)) {
        this->duration = source.duration();
        this->changes = this->startsFrom = Rule::changed;
    }

    void start(NodeRef target) override {
        start_ = target.transform().*Rule::member;
        change_ = Rule::change(start_, given_);
    }
    void update(NodeRef target, float t) override {
        auto& value = target.editTransform().*Rule::member;
        for (int axis = Rule::firstAxis; axis < value.length(); ++axis) value[axis] = start_[axis] + change_[axis] * t;
    }

private:
    using Vector = std::remove_cvref_t<decltype(Transform{}.*Rule::member)>;

    Vector given_;
    Vector start_{};
    Vector change_{};
};

float shorterWayRound(float degrees) {
    return degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees;
}

template <bool Absolute>
struct Scale {
    static constexpr auto member = &Transform::scale;
    static constexpr Properties changed = property::scale;
    static constexpr int firstAxis = 0;
    static Vec3 read(Fields& fields) { return fields.need("scale").scale(); }
    static Vec3 change(const Vec3& start, const Vec3& given) { return (Absolute ? given : start * given) - start; }
};

template <bool Absolute>
struct Rotate {
    static constexpr auto member = &Transform::rotation;
    static constexpr Properties changed = property::rotation;
    static constexpr int firstAxis = 2;
    static Vec3 read(Fields& fields) { return {0, 0, fields.need("angle").number()}; }
    static Vec3 change(Vec3& start, const Vec3& given) {
        if (!Absolute) return given;
        start.z = std::fmod(start.z, 360.F);
        return {0, 0, shorterWayRound(given.z - start.z)};
    }
};

/// This is RotateBy with an angle for each axis.
struct Rotate3D {
    static constexpr auto member = &Transform::rotation;
    static constexpr Properties changed = property::rotation;
    static constexpr int firstAxis = 0;
    static Vec3 read(Fields& fields) { return fields.need("angle").vec3(); }
    static Vec3 change(const Vec3& /*start*/, const Vec3& given) { return given; }
};

template <bool Absolute>
struct Skew {
    static constexpr auto member = &Transform::skew;
    static constexpr Properties changed = property::skew;
    static constexpr int firstAxis = 0;
    static Vec2 read(Fields& fields) { return fields.need("skew").vec2(); }
    static Vec2 change(Vec2& start, const Vec2& given) {
        start = {std::fmod(start.x, 180.F), std::fmod(start.y, 360.F)};
        return Absolute ? Vec2(shorterWayRound(given.x - start.x), shorterWayRound(given.y - start.y)) : given;
    }
};

std::unique_ptr<Action> makeRotateBy(const ActionSource& source) {
    return source.fields.need("angle").json().isArray() ? makeAction<Tween<Rotate3D>>(source)
                                                        : makeAction<Tween<Rotate<false>>>(source);
}

constexpr auto motionTypes = std::to_array<ActionType>({
    {"MoveTo", makeAction<Move<true>>},
    {"MoveBy", makeAction<Move<false>>},
    {"JumpBy", makeAction<JumpBy>},
    {"BezierBy", makeAction<BezierBy>},
    {"ScaleTo", makeAction<Tween<Scale<true>>>},
    {"ScaleBy", makeAction<Tween<Scale<false>>>},
    {"RotateTo", makeAction<Tween<Rotate<true>>>},
    {"RotateBy", makeRotateBy},
    {"SkewTo", makeAction<Tween<Skew<true>>>},
    {"SkewBy", makeAction<Tween<Skew<false>>>},
});

}  // namespace

std::span<const ActionType> motionActionTypes() {
    return motionTypes;
}

}  // namespace quadshot
