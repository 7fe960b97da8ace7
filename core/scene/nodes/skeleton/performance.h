#pragma once

#include <vector>

#include "core/scene/geometry_context.h"
#include "core/skeleton/playhead.h"
#include "core/skeleton/spine/pose.h"

namespace quadshot {

struct SkeletonProps;

/// This is what a skeleton plays, with the names of its moment looked up in its file.
struct Performance {
    struct Track {
        const spine::Animation* animation = nullptr;
        skeleton::Timing timing;
    };

    /// It warns of each name that the file lacks, and does without.
    Performance(const SkeletonProps& props, const GeometryContext& context);

    /// `time` is one that a playhead with `timing` gives.
    void pose(double time, spine::Pose& posed) const;

    spine::Index skin;
    skeleton::Timing timing;
    std::vector<Track> tracks;
    /// Each track has its own clock, and `timing` only counts the seconds since the scene started.
    bool hasOwnClocks = false;
    spine::Departures departures;
    std::vector<spine::Rig::Borrowed> borrowed;
};

}  // namespace quadshot
