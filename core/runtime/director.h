#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/draw/batcher.h"
#include "core/runtime/action_runner.h"
#include "core/runtime/changes.h"
#include "core/runtime/scheduler.h"
#include "core/runtime/stats_overlay.h"
#include "core/runtime/timeline_runner.h"
#include "core/scene/scene_description.h"
#include "core/scene/stage.h"

namespace quadshot {

/// This is what the last frame came to. It is good until the next one.
struct Frame {
    int number = -1;
    DrawList list;
    /// This is the root of the scene that was running.
    NodeId root = noNode;
    std::size_t nodes = 0;
    std::span<const NodeId> culled;
    /// These are the seconds spent in each stage. Nothing that is drawn depends on them.
    double tickTime = 0;
    double visitTime = 0;
    double batchTime = 0;
};

/// Runs a stage frame by frame, on a fixed step.
class Director {
public:
    /// Builds the scene's tree, ready for frame 0. It borrows the description and the diagnostics.
    Director(const SceneDescription& scene, const Changes& changes, Diagnostics& diagnostics);
    /// Its frame points into its own stage and overlay, so it stays where it was made.
    Director(const Director&) = delete;
    Director& operator=(const Director&) = delete;

    /// Goes on to a frame, which is not before the last one. The frames between are ticked, but not painted.
    const Frame& advanceTo(int number);
    const Frame& frame() const { return frame_; }

    /// Finds the node at a path, in the running scene if it is there and else in another. Throws an InputError if there
    /// is none.
    NodeId findNode(std::string_view path, const SourceLocation& namedAt) const;

    Stage& stage() { return stage_; }
    const Stage& stage() const { return stage_; }
    /// Gives the last frame's commands before batching.
    const Plan& plan() const { return plan_; }

    Scheduler scheduler;
    Batching batching = Batching::Engine;
    /// If this is set, a frame may update the last one's list in place. That changes no result.
    bool takesShortCuts = true;

private:
    void instantiateTrees(const SceneDescription& scene);
    void runScene(NodeId root);
    void tick();
    void draw();
    void showStats();

    Stage stage_;
    ActionRunner actions_;
    TimelineRunner timeline_;
    Scheduler beforeVisit_;
    Playback playback_;
    std::map<int, NodeId> switches_;
    NodeId notification_ = noNode;

    Plan plan_;
    /// The plan's views from this one on are the notification node's.
    std::size_t sceneViews_ = 0;
    StatsOverlay overlay_;
    Frame frame_;
};

}  // namespace quadshot
