#pragma once

#include "core/import/studio/instance.h"

namespace quadshot::studio {

/// Sets nodes as their timelines have them at a frame.
class TimelinePlayer {
public:
    /// `root` is that of a file, or of a nested file.
    void jump(ui::Document& document, NodeId root, int frame);

private:
    void set(ui::Document& document, NodeId id, const TimelineTrack& track, int frame);

    double work_ = 0;
};

/// From this frame on, nothing changes.
int lastKeyFrame(const SavedTimeline& timeline);

}  // namespace quadshot::studio
