#pragma once

#include <span>
#include <vector>

#include "core/skeleton/spine/departures.h"
#include "core/skeleton/spine/rig.h"

namespace quadshot::spine {

struct BonePose {
    /// These are the values as the animation has them.
    Local animated;
    /// `world` was last made from these. They are absent once a constraint has edited `world` itself.
    std::optional<Local> applied;
    Inherit inherit = Inherit::Normal;
    /// This is in the skeleton's space.
    Affine2 world;
};

struct SlotPose {
    Rgba color{1};
    Rgb dark{0};
    Index attachment = none;
    /// This is a picture of the attachment's sequence, or `none` for that of the setup pose.
    Index picture = none;
    /// Its points are between these two keys, if there are any.
    const Deform* deformFrom = nullptr;
    const Deform* deformTo = nullptr;
    double deformWeight = 0;
    /// This takes the place of the keys, and is as Departures has it. A list of another length than the mesh's deforms
    /// nothing.
    const std::vector<Point>* givenDeform = nullptr;
};

/// This is an animation at one of its times.
struct Played {
    const Animation* animation = nullptr;
    double time = 0;
};

/// A pose is a skeleton at one moment. It depends on no earlier moment.
class Pose {
public:
    /// It has no bones until it is set.
    explicit Pose(const Rig& posed) : rig(posed) {}

    /// With no animation, it is the setup pose.
    void set(const Animation* animation, double time);
    /// Each animation acts on what those before it gave. The departures come last if they `prevail`, and otherwise
    /// first, so that they last only where nothing is keyed. They have to outlive the pose.
    void set(std::span<const Played> animations, const Departures& departures, bool prevail);

    /// Makes the bone's world matrix from these values and its parent's.
    void place(Index bone, const Local& local);
    /// Finds the values that give the bone's present world matrix.
    Local appliedOf(Index bone);
    Affine2 parentWorldOf(Index bone) const;
    /// Finds the points of the mesh, path or clipping polygon that the slot shows, in the skeleton's space.
    void findPoints(Index slot, std::vector<Point>& points) const;

    const Rig& rig;
    std::vector<BonePose> bones;
    std::vector<SlotPose> slots;
    std::vector<Index> drawOrder;

private:
    void reset();
    void depart(const Departures& departures);
    void animate(const Animation& animation, double time);
    void apply(const Track& track, double value);
    /// Gives null unless the slot shows that attachment, or one that follows its keys.
    SlotPose* slotShowing(Index slot, Index attachment);

    std::vector<IkConstraint::Settings> ikSettings_;
    std::vector<TransformConstraint::Settings> transformSettings_;
    std::vector<PathConstraint::Settings> pathSettings_;
};

void solve(Pose& pose, const IkConstraint& constraint, const IkConstraint::Settings& settings);
void solve(Pose& pose, const TransformConstraint& constraint, const TransformConstraint::Settings& mixes);
void solve(Pose& pose, const PathConstraint& constraint, const PathConstraint::Settings& settings);

/// Replaces what `figure` holds, and keeps its memory. Clipping that is over the limit is reported at `file`.
void drawPose(const Pose& pose, const SourceLocation& file, Figure& figure);

}  // namespace quadshot::spine
