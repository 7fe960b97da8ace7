#include "core/skeleton/spine/pose.h"

#include <algorithm>
#include <cmath>

namespace quadshot::spine {
namespace {

/// Below this, the engine takes an axis to have no direction.
constexpr double flatAxis = 0.0001;

Matrix axesOf(const Local& local, double rotation) {
    const Point x = direction(rotation + local.shear.x);
    const Point y = perpendicular(local.shear.x == local.shear.y ? x : direction(rotation + local.shear.y));
    return {x * local.scale.x, y * local.scale.y};
}

Matrix withoutRotation(const Matrix& parent, const Local& local) {
    const double squared = parent[0].x * parent[0].x + parent[0].y * parent[0].y;
    if (squared <= flatAxis)
        return Matrix(Point(0), Point(-parent[1].x, parent[1].y)) *
               axesOf(local, local.rotation - 90 + angleOf(parent[1]));
    const Matrix kept(parent[0], perpendicular(parent[0]) * (std::abs(determinantOf(parent)) / squared));
    return kept * axesOf(local, local.rotation - angleOf(parent[0]));
}

Matrix withoutScale(const Matrix& parent, const Local& local, Inherit inherit) {
    constexpr double shortest = 0.00001;
    Point along = parent * direction(local.rotation);
    const double length = lengthOf(along);
    along = length > shortest ? along / length : Point(0);
    const bool mirrors = inherit == Inherit::NoScale && determinantOf(parent) < 0;
    return Matrix(along, perpendicular(along) * (mirrors ? -1.0 : 1.0)) * axesOf(local, 0);
}

Point offsetAt(const Deform& deform, std::size_t influence) {
    const auto numberAt = [&](std::size_t index) {
        return index >= deform.first && index - deform.first < deform.offsets.size()
                   ? deform.offsets[index - deform.first]
                   : 0;
    };
    return {numberAt(influence * 2), numberAt(influence * 2 + 1)};
}

}  // namespace

void Pose::set(const Animation* animation, double time) {
    const Played played{animation, time};
    set({&played, animation != nullptr ? 1U : 0U}, {}, false);
}

void Pose::set(std::span<const Played> animations, const Departures& departures, bool prevail) {
    const SkeletonData& data = rig.data;
    reset();
    // This is done even where the departures prevail, as a mesh is deformed only if its slot shows it by then.
    depart(departures);
    for (const auto& [animation, time] : animations) animate(*animation, time);
    if (prevail) depart(departures);
    for (BonePose& bone : bones) bone.applied = bone.animated;
    // From Spine 4, a bone keeps what a constraint did to it when a later one moves an ancestor.
    const bool keepsConstrained = data.isFromSpine4();
    const auto keep = [&](const Constraint& constraint) {
        if (!keepsConstrained) return;
        for (const Index bone : constraint.bones) appliedOf(bone);
    };
    for (const auto& [kind, index] : rig.steps) {
        switch (kind) {
            case Rig::Step::Kind::Bone:
                place(index, keepsConstrained ? appliedOf(index) : bones[index].animated);
                break;
            case Rig::Step::Kind::Ik: solve(*this, data.ikConstraints[index], ikSettings_[index]); break;
            case Rig::Step::Kind::Transform:
                solve(*this, data.transformConstraints[index], transformSettings_[index]);
                keep(data.transformConstraints[index]);
                break;
            case Rig::Step::Kind::Path:
                solve(*this, data.pathConstraints[index], pathSettings_[index]);
                keep(data.pathConstraints[index]);
                break;
        }
    }
}

void Pose::reset() {
    const SkeletonData& data = rig.data;
    const auto takeSetup = [](auto& settings, const auto& constraints) {
        settings.clear();
        for (const auto& constraint : constraints) settings.push_back(constraint.setup);
    };
    takeSetup(ikSettings_, data.ikConstraints);
    takeSetup(transformSettings_, data.transformConstraints);
    takeSetup(pathSettings_, data.pathConstraints);
    bones.clear();
    // An inactive bone is never placed, and keeps axes of no length.
    for (const Bone& bone : data.bones) bones.push_back({bone.setup, std::nullopt, bone.inherit, {Matrix(0)}});
    slots.clear();
    for (const Slot& slot : data.slots) slots.push_back({slot.color, slot.dark, rig.attachmentIn(slot.placeholder)});
    drawOrder.resize(slots.size());
    arrangeSlots({}, drawOrder);
}

void Pose::depart(const Departures& departures) {
    for (const auto& [bone, field, value] : departures.bones) {
        Local& local = bones[bone].animated;
        switch (field) {
            case Field::X: local.position.x = value; break;
            case Field::Y: local.position.y = value; break;
            case Field::ScaleX: local.scale.x = value; break;
            case Field::ScaleY: local.scale.y = value; break;
            case Field::ShearX: local.shear.x = value; break;
            case Field::ShearY: local.shear.y = value; break;
            default: local.rotation = value; break;
        }
    }
    for (const auto& [index, attachment, color, dark, deform] : departures.slots) {
        SlotPose& slot = slots[index];
        if (attachment && *attachment != slot.attachment) slot = {slot.color, slot.dark, *attachment};
        slot.color = color.value_or(slot.color);
        slot.dark = dark.value_or(slot.dark);
        if (deform) slot.givenDeform = &*deform;
    }
    if (!departures.drawOrder.empty()) drawOrder = departures.drawOrder;
}

SlotPose* Pose::slotShowing(Index slot, Index attachment) {
    const Index shown = slots[slot].attachment;
    return shown != none && rig.data.attachments[shown].keyedAs == attachment ? &slots[slot] : nullptr;
}

void Pose::animate(const Animation& animation, double time) {
    for (const Track& track : animation.tracks) {
        const std::optional<KeySpan> span = spanAt(track.keys, time);
        if (!span) continue;
        const Key& key = track.keys[span->from];
        const double from = key.value;
        const double next = track.keys[span->to].value;
        const double to = track.field == Field::ShortRotation ? from + wrapped(next - from) : next;
        apply(track, isDiscrete(track.field) ? from : interpolate(key.curve, from, to, span->share));
    }
    for (const AttachmentTrack<Deform>& track : animation.deforms) {
        SlotPose* slot = slotShowing(track.slot, track.attachment);
        const std::optional<KeySpan> span = spanAt(track.keys, time);
        if (slot == nullptr || !span) continue;
        slot->givenDeform = nullptr;
        slot->deformFrom = &track.values[span->from];
        slot->deformTo = &track.values[span->to];
        slot->deformWeight = interpolate(track.keys[span->from].curve, 0, 1, span->share);
    }
    for (const AttachmentTrack<SequenceStep>& track : animation.sequences) {
        SlotPose* slot = slotShowing(track.slot, track.attachment);
        const std::optional<KeySpan> span = spanAt(track.keys, time);
        if (slot == nullptr || !span) continue;
        const Index count = std::max<Index>(rig.data.attachments[slot->attachment].sequence.count, 1);
        slot->picture = track.values[span->from].pictureAfter(time - track.keys[span->from].time, count);
    }
    if (const auto span = spanAt(animation.drawOrder.keys, time))
        arrangeSlots(animation.drawOrder.values[span->from], drawOrder);
}

void Pose::apply(const Track& track, double value) {
    using enum Field;
    const Index at = track.target;
    const auto setup = [&]() -> const Local& { return rig.data.bones[at].setup; };
    const double channel = std::clamp(value, 0.0, 1.0);
    switch (track.field) {
        case X: bones[at].animated.position.x = setup().position.x + value; break;
        case Y: bones[at].animated.position.y = setup().position.y + value; break;
        case ShortRotation:
        case Rotation: bones[at].animated.rotation = setup().rotation + value; break;
        case ScaleX: bones[at].animated.scale.x = setup().scale.x * value; break;
        case ScaleY: bones[at].animated.scale.y = setup().scale.y * value; break;
        case ShearX: bones[at].animated.shear.x = setup().shear.x + value; break;
        case ShearY: bones[at].animated.shear.y = setup().shear.y + value; break;
        case InheritMode: bones[at].inherit = static_cast<Inherit>(static_cast<int>(value)); break;
        case Placeholder: {
            const Index shown = rig.attachmentIn(value < 0 ? none : static_cast<Index>(value));
            // An earlier animation may have deformed what the slot showed.
            if (shown != slots[at].attachment) slots[at] = {slots[at].color, slots[at].dark, shown};
            break;
        }
        case Red: slots[at].color.r = channel; break;
        case Green: slots[at].color.g = channel; break;
        case Blue: slots[at].color.b = channel; break;
        case Alpha: slots[at].color.a = channel; break;
        case DarkRed: slots[at].dark.r = channel; break;
        case DarkGreen: slots[at].dark.g = channel; break;
        case DarkBlue: slots[at].dark.b = channel; break;
        case IkMix: ikSettings_[at].mix = value; break;
        case Softness: ikSettings_[at].softness = value; break;
        case BendsPositive: ikSettings_[at].bendsPositive = value != 0; break;
        case Compresses: ikSettings_[at].compresses = value != 0; break;
        case Stretches: ikSettings_[at].stretches = value != 0; break;
        case MixRotation: transformSettings_[at].rotation = value; break;
        case MixX: transformSettings_[at].position.x = value; break;
        case MixY: transformSettings_[at].position.y = value; break;
        case MixScaleX: transformSettings_[at].scale.x = value; break;
        case MixScaleY: transformSettings_[at].scale.y = value; break;
        case MixShear: transformSettings_[at].shear = value; break;
        case PathPosition: pathSettings_[at].position = value; break;
        case PathSpacing: pathSettings_[at].spacing = value; break;
        case PathMixRotation: pathSettings_[at].mixRotation = value; break;
        case PathMixX: pathSettings_[at].mixPosition.x = value; break;
        case PathMixY: pathSettings_[at].mixPosition.y = value; break;
    }
}

Affine2 Pose::parentWorldOf(Index bone) const {
    const Index parent = rig.data.bones[bone].parent;
    return parent != none ? bones[parent].world : Affine2{};
}

void Pose::place(Index bone, const Local& local) {
    const Affine2 parent = parentWorldOf(bone);
    BonePose& placed = bones[bone];
    placed.applied = local;
    placed.world.origin = parent.transform(local.position);
    Matrix& axes = placed.world.axes;
    switch (rig.data.bones[bone].parent != none ? placed.inherit : Inherit::Normal) {
        case Inherit::Normal: axes = parent.axes * axesOf(local, local.rotation); break;
        case Inherit::OnlyTranslation: axes = axesOf(local, local.rotation); break;
        case Inherit::NoRotationOrReflection: axes = withoutRotation(parent.axes, local); break;
        case Inherit::NoScale:
        case Inherit::NoScaleOrReflection: axes = withoutScale(parent.axes, local, placed.inherit); break;
    }
}

Local Pose::appliedOf(Index bone) {
    BonePose& posed = bones[bone];
    if (posed.applied) return *posed.applied;
    const Affine2 parent = parentWorldOf(bone);
    const Point x = Affine2{parent.axes}.inverseTransform(posed.world.axes[0]);
    const Point y = Affine2{parent.axes}.inverseTransform(posed.world.axes[1]);
    const Point position = parent.inverseTransform(posed.world.origin);
    const double length = lengthOf(x);
    if (length <= flatAxis) return posed.applied.emplace(Local{position, 90 - angleOf(y), {0, lengthOf(y)}});
    const double shear = angleOf({cross(x, y), x.x * y.x + x.y * y.y});
    return posed.applied.emplace(Local{position, angleOf(x), {length, cross(x, y) / length}, {0, shear}});
}

void Pose::findPoints(Index slot, std::vector<Point>& points) const {
    const SlotPose& posed = slots[slot];
    const Shape& shape = *rig.data.attachments[posed.attachment].shape;
    const Index ownBone = rig.data.slots[slot].bone;
    points.clear();
    std::size_t next = 0;
    for (const std::size_t end : shape.ends) {
        Point sum(0);
        for (; next < end; ++next) {
            const Influence& influence = shape.influences[next];
            Point position = influence.position;
            if (const std::vector<Point>* given = posed.givenDeform) {
                if (given->size() == shape.influences.size())
                    position = (*given)[next] + (influence.bone != none ? position : Point(0));
            } else if (posed.deformFrom != nullptr) {
                const Point from = offsetAt(*posed.deformFrom, next);
                position += from + (offsetAt(*posed.deformTo, next) - from) * posed.deformWeight;
            }
            sum +=
                bones[influence.bone != none ? influence.bone : ownBone].world.transform(position) * influence.weight;
        }
        points.push_back(sum);
    }
}

}  // namespace quadshot::spine
