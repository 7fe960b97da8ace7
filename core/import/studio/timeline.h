#pragma once

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "core/import/studio/instance.h"

namespace quadshot::studio {

/// Sets nodes as their timelines have them at a frame. A copy of it can go on with a copy of its document.
class TimelinePlayer {
public:
    struct Animated {
        ui::Node saved;
        std::set<const TimelineTrack*> tracks{};
    };

    /// `root` is that of a file, or of a nested file.
    void jump(ui::Document& document, NodeId root, int frame);
    /// Plays the clips that a state has started. Each plays once from frame 0. With no frame, they have all ended.
    void play(ui::Document& document, std::optional<int> frame);
    /// Does both for the whole document. What it showed before has no say in the result.
    void seek(ui::Document& document, int frame);

    /// Tells whether it has found a clip that a state has started.
    bool playsClip() const { return playing_ && !playing_->empty(); }
    /// Gives the nodes that it has set.
    const std::map<NodeId, Animated>& animated() const { return animated_; }

private:
    void set(ui::Document& document, NodeId id, const TimelineTrack& track, int frame);

    std::map<NodeId, Animated> animated_;
    /// For each root, this holds its tracks and the nodes that they change.
    std::unordered_map<NodeId, std::vector<std::pair<const TimelineTrack*, NodeId>>> bindings_;
    /// These are the nodes on which a state has started a clip.
    std::optional<std::vector<NodeId>> playing_;
    double work_ = 0;
};

/// From this frame on, nothing changes.
int lastChangingFrame(const ui::Document& document);

}  // namespace quadshot::studio
