#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

#include "core/skeleton/spine/pose.h"

namespace quadshot::spine {
namespace {

struct PathPoint {
    Point position;
    double heading;
};

/// Gives the running totals of that many chords of a curve.
template <std::size_t Chords>
std::array<double, Chords> chordTotals(const Bezier& curve) {
    std::array<double, Chords> totals{};
    Point before = curve.start;
    double total = 0;
    for (std::size_t chord = 0; chord < Chords; ++chord) {
        const Point after = curve.at(static_cast<double>(chord + 1) / Chords);
        totals[chord] = total += lengthOf(after - before);
        before = after;
    }
    return totals;
}

/// Finds the part that holds the distance, and the share of that part which comes before it.
std::pair<std::size_t, double> locate(std::span<const double> totals, double distance) {
    const auto found =
        std::partition_point(totals.begin(), totals.end() - 1, [&](double total) { return distance > total; });
    const double start = found == totals.begin() ? 0 : *(found - 1);
    return {static_cast<std::size_t>(found - totals.begin()),
            *found > start ? (distance - start) / (*found - start) : 0};
}

/// This is a path in the skeleton's space. Its points come in threes: handle in, point, handle out.
class WorldPath {
public:
    WorldPath(const Attachment& path, std::vector<Point> points) : path_(path), points_(std::move(points)) {
        const std::size_t curves = points_.size() / 3 - (path.isClosed ? 0 : 1);
        for (std::size_t i = 0; i < curves; ++i) {
            const double before = totals_.empty() ? 0 : totals_.back();
            totals_.push_back(path.hasConstantSpeed ? before + chordTotals<4>(curve(i)).back()
                                                    : path.shape->lengths[i]);
        }
    }

    double length() const { return totals_.back(); }
    double savedLength() const { return path_.shape->lengths[totals_.size() - 1]; }

    PathPoint at(double distance) const {
        if (path_.isClosed) {
            distance = std::fmod(distance, length());
            if (distance < 0) distance += length();
        } else if (distance < 0) {
            return beyond(points_[1], points_[2] - points_[1], distance);
        } else if (distance > length()) {
            const Point end = points_[points_.size() - 2];
            return beyond(end, end - points_[points_.size() - 3], distance - length());
        }
        auto [index, parameter] = locate(totals_, distance);
        const Bezier bezier = curve(index);
        if (path_.hasConstantSpeed) {
            constexpr std::size_t chords = 10;
            const auto totals = chordTotals<chords>(bezier);
            const auto [chord, share] = locate(totals, parameter * totals.back());
            parameter = (static_cast<double>(chord) + share) / chords;
        }
        constexpr double nearStart = 0.001;
        return {bezier.at(parameter), angleOf(bezier.tangentAt(parameter < nearStart ? 0 : parameter))};
    }

private:
    static PathPoint beyond(Point end, Point along, double distance) {
        const double heading = angleOf(along);
        return {end + direction(heading) * distance, heading};
    }

    Bezier curve(std::size_t index) const {
        const auto point = [&](std::size_t offset) { return points_[(index * 3 + offset) % points_.size()]; };
        return {point(1), point(2), point(3), point(4)};
    }

    const Attachment& path_;
    std::vector<Point> points_;
    std::vector<double> totals_;
};

/// Spine takes a shorter bone to have no length.
constexpr double shortestBone = 0.00001;

double presentLength(const Pose& pose, Index bone) {
    const double length = pose.rig.data.bones[bone].length;
    return length < shortestBone ? 0 : length * lengthOf(pose.bones[bone].world.axes[0]);
}

/// Gives the distance along the path from each bone to the next.
std::vector<double> gapsOf(const Pose& pose, const PathConstraint& constraint, double spacing, double pathLength) {
    using Spacing = PathConstraint::Spacing;
    std::vector<double> gaps;
    for (const Index bone : constraint.bones) {
        const double length = pose.rig.data.bones[bone].length;
        const double present = presentLength(pose, bone);
        if (constraint.spacingMode == Spacing::Percent) {
            const bool counts =
                length >= shortestBone || constraint.rotationMode != PathConstraint::Rotation::ChainScale;
            gaps.push_back(counts ? spacing * pathLength : 0);
        } else if (length < shortestBone || constraint.spacingMode == Spacing::Proportional) {
            gaps.push_back(present);
        } else {
            gaps.push_back((constraint.spacingMode == Spacing::Length ? length + spacing : spacing) * present / length);
        }
    }
    const double sum = std::accumulate(gaps.begin(), gaps.end(), 0.0);
    if (constraint.spacingMode == Spacing::Proportional && sum > 0) {
        // In Spine 4, the bones share that part of the path by their lengths.
        for (double& gap : gaps) gap *= spacing * pathLength / sum;
    }
    return gaps;
}

}  // namespace

void solve(Pose& pose, const PathConstraint& constraint, const PathConstraint::Settings& settings) {
    using Rotation = PathConstraint::Rotation;
    const SkeletonData& data = pose.rig.data;
    const Index shown = pose.slots[constraint.target].attachment;
    if (shown == none || !(settings.mixRotation > 0 || settings.mixPosition.x > 0 || settings.mixPosition.y > 0))
        return;
    const Attachment& path = data.attachments[shown];
    if (path.kind != Attachment::Kind::Path || path.shape->ends.size() < (path.isClosed ? 3 : 6)) return;

    std::vector<Point> points;
    pose.findPoints(constraint.target, points);
    const WorldPath worldPath(path, std::move(points));
    const std::vector<double> gaps = gapsOf(pose, constraint, settings.spacing, worldPath.length());
    const bool isMirrored = determinantOf(pose.bones[data.slots[constraint.target].bone].world.axes) <= 0;
    const bool keepsTipsJoined = constraint.rotationMode == Rotation::Chain && constraint.rotationOffset == 0;

    double distance = settings.position * (constraint.positionIsShare ? worldPath.length()
                                           : path.hasConstantSpeed    ? worldPath.length() / worldPath.savedLength()
                                                                      : 1);
    PathPoint current = worldPath.at(distance);
    Point cursor = current.position;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        const Index bone = constraint.bones[i];
        Affine2& world = pose.bones[bone].world;
        distance += gaps[i];
        const PathPoint next = worldPath.at(distance);
        const Point stride = next.position - cursor;
        world.origin += settings.mixPosition * (cursor - world.origin);
        cursor = next.position;
        if (const double length = presentLength(pose, bone);
            constraint.rotationMode == Rotation::ChainScale && length != 0)
            world.axes[0] *= 1 + settings.mixRotation * (lengthOf(stride) / length - 1);
        if (settings.mixRotation > 0) {
            const double aim = constraint.rotationMode == Rotation::Tangent ? current.heading
                               : gaps[i] == 0                               ? next.heading
                                                                            : angleOf(stride);
            double turn = aim - angleOf(world.axes[0]);
            if (keepsTipsJoined)
                cursor += settings.mixRotation * (data.bones[bone].length * turned(world.axes[0], turn) - stride);
            turn = settings.mixRotation *
                   wrapped(turn + (isMirrored ? -constraint.rotationOffset : constraint.rotationOffset));
            world.axes = {turned(world.axes[0], turn), turned(world.axes[1], turn)};
        }
        pose.bones[bone].applied.reset();
        current = next;
    }
}

}  // namespace quadshot::spine
