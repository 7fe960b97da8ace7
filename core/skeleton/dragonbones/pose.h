#pragma once

#include <optional>
#include <vector>

#include "core/skeleton/dragonbones/data.h"

namespace quadshot::dragonbones {

inline const Affine2 upsideDown{skeleton::Matrix(1, 0, 0, -1)};

/// This is one armature and what it plays.
struct Playing {
    Index armature = 0;
    Index animation = none;
    /// 0 means for ever, and -1 means as often as the animation says.
    int playTimes = -1;
};

/// A pose is an armature at one time, without the armatures inside it.
struct Pose {
    struct SlotPose {
        int display = 0;
        skeleton::Rgba color{1};
        const Timeline* displayKeys = nullptr;
        /// It is that of the mesh that shows.
        std::optional<Sample> deform{};
    };

    Pose(const Armatures& armatures, const Playing& playing, double seconds);

    /// Gives null if the slot shows nothing.
    const Display* displayOf(Index slot) const;

    const Armature& armature;
    const Animation* animation = nullptr;
    Progress progress;
    /// Each takes a bone's space, whose y is down, into the node's, whose y is up.
    std::vector<Affine2> bones;
    std::vector<SlotPose> slots;
    std::vector<Index> drawOrder;
};

/// Replaces what `figure` holds. `fadesThroughAll` has each enclosing slot fade an armature, and not only the nearest.
void makeFigure(const Armatures& armatures, const Atlas& atlas, const Pose& pose, bool fadesThroughAll,
                skeleton::Figure& figure);

}  // namespace quadshot::dragonbones
