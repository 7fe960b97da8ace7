#include "core/skeleton/dragonbones/pose.h"

#include <cmath>
#include <numeric>

namespace quadshot::dragonbones {
namespace {

using skeleton::angleOf;
using skeleton::lengthOf;

/// Works out the bones' matrices. Creator turns y up at the root, so each of them is normally a reflection.
class BoneSolver {
public:
    explicit BoneSolver(const Armature& armature) : armature_(armature), bones_(armature.bones.size()) {
        for (std::size_t i = 0; i < bones_.size(); ++i) bones_[i].local = armature.bones[i].setup;
        for (const IkConstraint& each : armature.constraints) settings_.push_back({each.weight, each.bendsPositive});
    }

    void apply(const Timeline& timeline, const Sample& sample) {
        using enum Timeline::Kind;
        if (timeline.kind == Ik) {
            settings_[timeline.target] = {sample[0], sample.held(1) != 0};
            return;
        }
        Transform& local = bones_[timeline.target].local;
        const Transform& setup = armature_.bones[timeline.target].setup;
        const bool hasAll = timeline.kind == Timeline::Kind::Bone;
        const auto pairAt = [&](std::size_t inAll) {
            return Point(sample[hasAll ? inAll : 0], sample[hasAll ? inAll + 1 : 1]);
        };
        if (hasAll || timeline.kind == Translation) local.position = setup.position + pairAt(0);
        if (hasAll || timeline.kind == Scale) local.scale = setup.scale * pairAt(4);
        if (hasAll || timeline.kind == Rotation) {
            const Point angles = pairAt(2);
            local.rotation = setup.rotation + angles.x;
            local.skew = setup.skew + angles.y;
        }
    }

    std::vector<Affine2> solve() {
        for (const Index bone : armature_.boneOrder) {
            place(bone);
            for (const Index constraint : armature_.bones[bone].constraints)
                reach(armature_.constraints[constraint], settings_[constraint]);
        }
        std::vector<Affine2> matrices;
        matrices.reserve(bones_.size());
        for (const State& bone : bones_) matrices.push_back(bone.world);
        return matrices;
    }

private:
    struct State {
        Transform local;
        Affine2 world;
        /// The engine takes its x scale to be negative, and its rotation to be half a turn from its x axis.
        bool isMirrored = false;
        bool isPlaced = false;
    };
    struct Settings {
        double weight;
        bool bendsPositive;
    };

    static Transform turnedUp(Transform local) {
        return {{local.position.x, -local.position.y}, -local.rotation, local.skew + 180, local.scale};
    }

    static Affine2 withScaleOf(const State& parent, const Bone& bone, Transform local) {
        if (!bone.inheritsRotation) local.rotation += angleOf(parent.world.axes[0]) + (parent.isMirrored ? 180 : 0);
        Affine2 world = parent.world * local.matrix();
        if (!bone.inheritsTranslation) world.origin = local.position;
        return world;
    }

    static Affine2 withoutScaleOf(const State& parent, const Bone& bone, const Transform& local) {
        Transform world = turnedUp(local);
        if (bone.inheritsTranslation) world.position = parent.world.transform(local.position);
        if (bone.inheritsRotation) {
            const bool isReflected = skeleton::determinantOf(parent.world.axes) < 0;
            world.rotation = angleOf(parent.world.axes[0]) + (isReflected ? -local.rotation : local.rotation);
            world.skew = isReflected ? -local.skew - 180 : local.skew;
        }
        return world.matrix();
    }

    void place(Index index) {
        State& state = bones_[index];
        if (state.isPlaced) return;
        const Bone& bone = armature_.bones[index];
        state.isPlaced = true;
        state.isMirrored = state.local.scale.x < 0;
        if (bone.parent == none) {
            state.world = turnedUp(state.local).matrix();
        } else if (bone.inheritsScale) {
            state.world = withScaleOf(bones_[bone.parent], bone, state.local);
            state.isMirrored = state.isMirrored && state.world.axes[0].x < 0;
        } else {
            state.world = withoutScaleOf(bones_[bone.parent], bone, state.local);
        }
    }

    static void turn(Affine2& bone, double degrees) {
        bone.axes = {skeleton::turned(bone.axes[0], degrees), skeleton::turned(bone.axes[1], degrees)};
    }

    /// Gives the turn that points a bone at the target.
    static double aim(const Affine2& bone, Point target) {
        return angleOf(target - bone.origin) - angleOf(bone.axes[0]);
    }

    /// Gives the angle at which the first of two links must leave its origin, for the second to end at `target`.
    static double angleOfFirstLink(double first, double second, Point target, bool bendsClockwise) {
        const double distance = lengthOf(target);
        if (first + second <= distance) return angleOf(target);
        if (distance + second <= first || distance + first <= second)
            return angleOf(target) + (first < second ? 180 : 0);
        const double cosine = (first * first - second * second + distance * distance) / (2 * first * distance);
        return angleOf(target) +
               skeleton::angleWithCosine(std::fmax(-1, std::fmin(cosine, 1))) * (bendsClockwise ? -1 : 1);
    }

    void reach(const IkConstraint& constraint, Settings settings) {
        Affine2& root = bones_[constraint.root].world;
        const Point target = bones_[constraint.target].world.origin;
        if (constraint.tip == none) return turn(root, shortTurn(aim(root, target)) * settings.weight);

        place(constraint.tip);
        Affine2& tip = bones_[constraint.tip].world;
        const Index above = armature_.bones[constraint.root].parent;
        const bool isReflected = above != none && skeleton::determinantOf(bones_[above].world.axes) < 0;
        const Point link = tip.origin - root.origin;
        const double wanted =
            angleOfFirstLink(lengthOf(link), lengthOf(tip.axes[0] * armature_.bones[constraint.tip].length),
                             target - root.origin, isReflected != settings.bendsPositive);
        const double full = shortTurn(wanted - angleOf(link));
        turn(root, full * settings.weight);
        tip.origin = root.origin + skeleton::turned(link, full * settings.weight);
        turn(tip, (full + shortTurn(aim(tip, target) - full)) * settings.weight);
    }

    const Armature& armature_;
    std::vector<State> bones_;
    std::vector<Settings> settings_;
};

void applyKeys(Pose& pose, BoneSolver& solver) {
    for (const Timeline& timeline : pose.animation->timelines) {
        const Sample sample(timeline, pose.progress);
        switch (timeline.kind) {
            case Timeline::Kind::Order:
                for (std::size_t i = 0; i < pose.drawOrder.size(); ++i)
                    pose.drawOrder[i] = static_cast<Index>(sample.held(i));
                break;
            case Timeline::Kind::Display:
                pose.slots[timeline.target].display = static_cast<int>(sample.held(0));
                pose.slots[timeline.target].displayKeys = &timeline;
                break;
            case Timeline::Kind::Color:
                pose.slots[timeline.target].color = {sample[0], sample[1], sample[2], sample[3]};
                break;
            case Timeline::Kind::Deform: break;
            default: solver.apply(timeline, sample);
        }
    }
    for (const Timeline& timeline : pose.animation->timelines) {
        const Display* shown = timeline.kind == Timeline::Kind::Deform ? pose.displayOf(timeline.target) : nullptr;
        if (shown != nullptr && shown->mesh == timeline.mesh && shown->deforms)
            pose.slots[timeline.target].deform.emplace(timeline, pose.progress);
    }
}

}  // namespace

Affine2 Transform::matrix() const {
    return {{skeleton::direction(rotation) * scale.x,
             skeleton::perpendicular(skeleton::direction(rotation + skew)) * scale.y},
            position};
}

Pose::Pose(const Armatures& armatures, const Playing& playing, double seconds)
    : armature(armatures.all[playing.armature]), drawOrder(armature.slots.size()) {
    std::iota(drawOrder.begin(), drawOrder.end(), 0);
    for (const Slot& slot : armature.slots) slots.push_back({slot.display, slot.color});
    progress.seconds = seconds;
    BoneSolver solver(armature);
    if (playing.animation != none) {
        animation = &armature.animations[playing.animation];
        const int playTimes = playing.playTimes < 0 ? animation->playTimes : playing.playTimes;
        progress = {seconds / animation->stretch, armature.frameRate, animation->frames,
                    animation->frames > 1 ? playTimes : 1};
        applyKeys(*this, solver);
    }
    bones = solver.solve();
}

const Display* Pose::displayOf(Index slot) const {
    const std::vector<Display>& displays = armature.slots[slot].displays;
    const auto number = static_cast<std::size_t>(slots[slot].display);
    return number < displays.size() ? &displays[number] : nullptr;
}

}  // namespace quadshot::dragonbones
