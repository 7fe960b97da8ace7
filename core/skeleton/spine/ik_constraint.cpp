#include <algorithm>
#include <cmath>

#include "core/skeleton/spine/pose.h"

namespace quadshot::spine {
namespace {

/// Lengths and differences of scale below this count as none.
constexpr double ikTolerance = 0.0001;

double halfTurnIfNegative(double scale) {
    return scale < 0 ? 180 : 0;
}

double squaredLength(Point point) {
    return point.x * point.x + point.y * point.y;
}

enum class Stretch : std::uint8_t { Length, Uniform };

void aimOneBone(Pose& pose, Index bone, Point target, const IkConstraint::Settings& settings, Stretch stretch) {
    Local local = pose.appliedOf(bone);
    const Point reach = pose.parentWorldOf(bone).inverseTransform(target) - local.position;
    local.rotation +=
        settings.mix * wrapped(angleOf(reach) - local.shear.x - local.rotation + halfTurnIfNegative(local.scale.x));
    const double length = pose.rig.data.bones[bone].length * local.scale.x;
    const double distance = lengthOf(reach);
    if ((settings.compresses && distance < length) ||
        (settings.stretches && distance > length && length > ikTolerance)) {
        const double factor = 1 + settings.mix * (distance / length - 1);
        local.scale *= Point(factor, stretch == Stretch::Uniform ? factor : 1);
    }
    pose.place(bone, local);
}

/// A limb is two bones and their target, in the space of the upper one's parent and from the upper one's origin.
struct Limb {
    Point target;
    double upperLength;
    double lowerLength;
    /// This is the size of the upper bone's scales.
    Point scale;
    /// This is 1 or -1.
    double bend;
};

struct JointAngles {
    double upper;
    double lower;
};

/// Brings the target nearer as the limb is about to be straight.
Point softened(const Limb& limb, double softness) {
    const double distance = lengthOf(limb.target);
    const double excess = distance - limb.upperLength - limb.lowerLength * limb.scale.x + softness;
    if (excess <= 0) return limb.target;
    const double eased = std::min(1.0, excess / (2 * softness)) - 1;
    return limb.target * (1 - (excess - softness * (1 - eased * eased)) / distance);
}

/// Gives the cosine of the joint of an evenly scaled limb. Above 1, the target is out of reach.
double jointCosine(const Limb& limb) {
    const double upper = limb.upperLength;
    const double lower = limb.lowerLength * limb.scale.x;
    return (squaredLength(limb.target) - upper * upper - lower * lower) / (2 * upper * lower);
}

JointAngles bendOnCircle(const Limb& limb) {
    const double joint = limb.bend * angleWithCosine(std::clamp(jointCosine(limb), -1.0, 1.0));
    const Point tip = Point(limb.upperLength, 0) + direction(joint) * (limb.lowerLength * limb.scale.x);
    return {angleOf(limb.target) - angleOf(tip), joint};
}

/// With an uneven scale, the tip moves on an ellipse around the joint.
JointAngles bendOnEllipse(const Limb& limb) {
    const Point radii = limb.scale * limb.lowerLength;
    const Point squares = radii * radii;
    const double upper = limb.upperLength;
    const double reach = squaredLength(limb.target);
    const double aim = angleOf(limb.target);

    // The ellipse meets the circle through the target where a x² + b x + c = 0, with b not above 0.
    const double a = squares.y - squares.x;
    const double b = -2 * squares.y * upper;
    const double c = squares.y * upper * upper + squares.x * reach - squares.x * squares.y;
    if (const double discriminant = b * b - 4 * a * c; discriminant >= 0) {
        const double half = (std::sqrt(discriminant) - b) / 2;
        const double x = std::abs(half / a) < std::abs(c / half) ? half / a : c / half;
        if (x * x <= reach) {
            const double y = limb.bend * std::sqrt(reach - x * x);
            return {aim - angleOf({x, y}), angleOf(Point(x - upper, y) / limb.scale)};
        }
    }

    // They do not meet, so the tip goes as near to the origin or as far from it as it can.
    struct Tip {
        double joint;
        Point at;
    };
    Tip nearest{180, {upper - radii.x, 0}};
    Tip farthest{0, {upper + radii.x, 0}};
    if (const double cosine = radii.x * upper / a; std::abs(cosine) <= 1) {
        const double joint = angleWithCosine(cosine);
        const Tip third{joint, Point(upper, 0) + radii * direction(joint)};
        if (squaredLength(third.at) < squaredLength(nearest.at)) nearest = third;
        if (squaredLength(third.at) > squaredLength(farthest.at)) farthest = third;
    }
    const Tip& tip = reach <= (squaredLength(nearest.at) + squaredLength(farthest.at)) / 2 ? nearest : farthest;
    return {aim - angleOf({tip.at.x, tip.at.y * limb.bend}), tip.joint * limb.bend};
}

void aimTwoBones(Pose& pose, Index upperBone, Index lowerBone, Point target, IkConstraint::Settings settings) {
    if (settings.mix == 0) return pose.place(lowerBone, pose.bones[lowerBone].animated);
    Local upper = pose.appliedOf(upperBone);
    Local lower = pose.appliedOf(lowerBone);
    const Point scale(std::abs(upper.scale.x), std::abs(upper.scale.y));
    const bool isEven = std::abs(scale.x - scale.y) <= ikTolerance;
    if (!isEven) lower.position.y = 0;

    const Affine2 space = pose.parentWorldOf(upperBone);
    const Point joint = space.inverseTransform(pose.bones[upperBone].world.transform(lower.position));
    Limb limb{.target = space.inverseTransform(target) - upper.position,
              .upperLength = lengthOf(joint - upper.position),
              .lowerLength = pose.rig.data.bones[lowerBone].length * std::abs(lower.scale.x),
              .scale = scale,
              .bend = settings.bendsPositive ? 1.0 : -1.0};
    if (limb.upperLength < ikTolerance) {
        settings.compresses = false;
        aimOneBone(pose, upperBone, target, settings, Stretch::Length);
        lower.rotation = 0;
        return pose.place(lowerBone, lower);
    }
    if (settings.softness != 0)
        limb.target = softened(limb, settings.softness * scale.x * (std::abs(lower.scale.x) + 1) / 2);

    const JointAngles angles = isEven ? bendOnCircle(limb) : bendOnEllipse(limb);
    const double mirror = (upper.scale.x < 0) != (upper.scale.y < 0) ? -1 : 1;
    const double offset = mirror * angleOf(lower.position);
    upper.rotation +=
        settings.mix * wrapped(angles.upper - offset - upper.rotation + halfTurnIfNegative(upper.scale.x));
    upper.shear = Point(0);
    if (isEven && settings.stretches && jointCosine(limb) > 1)
        upper.scale.x *=
            1 + settings.mix * (lengthOf(limb.target) / (limb.upperLength + limb.lowerLength * scale.x) - 1);
    lower.rotation += settings.mix * wrapped(mirror * (angles.lower + offset - lower.shear.x) - lower.rotation +
                                             halfTurnIfNegative(lower.scale.x));
    pose.place(upperBone, upper);
    pose.place(lowerBone, lower);
}

}  // namespace

void solve(Pose& pose, const IkConstraint& constraint, const IkConstraint::Settings& settings) {
    const Point target = pose.bones[constraint.target].world.origin;
    const std::vector<Index>& bones = constraint.bones;
    if (bones.size() == 1)
        aimOneBone(pose, bones[0], target, settings, constraint.isUniform ? Stretch::Uniform : Stretch::Length);
    if (bones.size() == 2) aimTwoBones(pose, bones[0], bones[1], target, settings);
}

}  // namespace quadshot::spine
