#include "core/skeleton/spine/pose.h"

namespace quadshot::spine {
namespace {

using Mixes = TransformConstraint::Settings;

/// The engine leaves a smaller scale alone.
constexpr double smallestScale = 0.00001;

void followInWorld(Affine2& world, const Affine2& target, const TransformConstraint& constraint, const Mixes& mixes) {
    const Local& offset = constraint.offset;
    const bool isRelative = constraint.isRelative;
    const double mirror = determinantOf(target.axes) > 0 ? 1 : -1;
    Matrix& axes = world.axes;
    if (mixes.rotation != 0) {
        const double own = isRelative ? 0 : angleOf(axes[0]);
        const double turn = mixes.rotation * wrapped(angleOf(target.axes[0]) - own + mirror * offset.rotation);
        axes = {turned(axes[0], turn), turned(axes[1], turn)};
    }
    if (mixes.position != Point(0))
        world.origin += mixes.position * (target.transform(offset.position) - (isRelative ? Point(0) : world.origin));
    for (int axis = 0; axis < 2; ++axis) {
        const double own = isRelative ? 1 : lengthOf(axes[axis]);
        if (mixes.scale[axis] != 0 && own > smallestScale)
            axes[axis] *= 1 + mixes.scale[axis] * (lengthOf(target.axes[axis]) - own + offset.scale[axis]) / own;
    }
    if (mixes.shear != 0) {
        const double opening = angleOf(target.axes[1]) - angleOf(target.axes[0]);
        const double difference =
            isRelative ? wrapped(opening) - 90 : wrapped(opening - (angleOf(axes[1]) - angleOf(axes[0])));
        axes[1] = turned(axes[1], mixes.shear * (difference + mirror * offset.shear.y));
    }
}

Local followedLocally(Local own, const Local& target, const TransformConstraint& constraint, const Mixes& mixes) {
    const Local& offset = constraint.offset;
    if (constraint.isRelative) {
        own.rotation += mixes.rotation * (target.rotation + offset.rotation);
        own.position += mixes.position * (target.position + offset.position);
        own.shear.y += mixes.shear * (target.shear.y + offset.shear.y);
    } else {
        own.rotation += mixes.rotation * wrapped(target.rotation - own.rotation + offset.rotation);
        own.position += mixes.position * (target.position - own.position + offset.position);
    }
    for (int axis = 0; axis < 2; ++axis) {
        double& scale = own.scale[axis];
        if (mixes.scale[axis] == 0 || scale <= smallestScale) continue;
        const double wanted = target.scale[axis] + offset.scale[axis];
        // Spine's applyAbsoluteLocal divides by the old scale, as it would for a factor.
        scale = constraint.isRelative ? scale * (1 + mixes.scale[axis] * (wanted - 1))
                                      : (scale + mixes.scale[axis] * (wanted - scale)) / scale;
    }
    return own;
}

}  // namespace

void solve(Pose& pose, const TransformConstraint& constraint, const Mixes& mixes) {
    if (constraint.isLocal) {
        const Local target = pose.appliedOf(constraint.target);
        for (const Index bone : constraint.bones)
            pose.place(bone, followedLocally(pose.appliedOf(bone), target, constraint, mixes));
        return;
    }
    if (mixes.rotation == 0 && mixes.position == Point(0) && mixes.scale == Point(0) && mixes.shear == 0) return;
    const Affine2 target = pose.bones[constraint.target].world;
    for (const Index bone : constraint.bones) {
        followInWorld(pose.bones[bone].world, target, constraint, mixes);
        pose.bones[bone].applied.reset();
    }
}

}  // namespace quadshot::spine
