#pragma once

#include "core/import/studio/instance.h"

namespace quadshot::studio {

/// Sets nodes as their timelines have them at a frame.
class TimelinePlayer {
public:
    /// `root` is that of a file, or of a nested file.
    void jump(ui::Document& document, NodeId root, int frame);
    /// For the clips that a state has started. Each plays once from frame 0. With no frame, they have all ended.
    void play(ui::Document& document, std::optional<int> frame);

private:
    void set(ui::Document& document, NodeId id, const TimelineTrack& track, int frame);

    double work_ = 0;
};

/// From this frame on, nothing changes.
int lastChangingFrame(const ui::Document& document);

}  // namespace quadshot::studio
