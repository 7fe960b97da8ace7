#pragma once

#include <functional>
#include <map>
#include <memory>

#include "core/draw/batcher.h"
#include "core/runtime/action_runner.h"
#include "core/runtime/scheduler.h"
#include "core/runtime/stats_overlay.h"
#include "core/scene/stage.h"

namespace quadshot {

/// How a scene runs through time.
struct Playback {
    float fps = 60;
    Color clearColor = black;
    /// From the first frame of a pair up to but not including the second.
    std::vector<std::pair<int, int>> paused{};
    bool displayStats = false;
};

/// What the last frame came to. It is good until the next one.
struct Frame {
    int number = -1;
    DrawList list;
    /// The root of the scene that was running.
    NodeId root = noNode;
    std::size_t nodes = 0;
    std::span<const NodeId> culled;
    /// Seconds spent in each stage. Nothing that is drawn depends on them.
    double tickTime = 0;
    double visitTime = 0;
    double batchTime = 0;
};

/// Runs a stage frame by frame, on a fixed step.
class Director {
public:
    Director(std::unique_ptr<Stage> stage, Playback playback)
        : stage_(std::move(stage)), playback_(std::move(playback)) {}

    /// The scene that runs from the start, and those that replace it.
    void runScene(NodeId root);
    void switchSceneAt(int frame, NodeId root) { switches_[frame] = root; }
    void setNotification(NodeId node);

    /// Goes on to a frame, which is not before the last one. The frames between are ticked, but not drawn.
    const Frame& advanceTo(int number);
    const Frame& frame() const { return frame_; }

    /// The node at a path, in the running scene if it is there and else in another. An InputError if there is none.
    NodeId findNode(std::string_view path, const SourceLocation& namedAt) const;

    Stage& stage() const { return *stage_; }
    /// The last frame's commands before batching.
    const Plan& plan() const { return plan_; }

    ActionRunner actions;
    Scheduler scheduler;
    Batching batching = Batching::Engine;
    /// Whether a frame may update the last one's list in place. It changes no result.
    bool takesShortCuts = true;

private:
    void tick();
    void draw();
    void showStats();

    std::unique_ptr<Stage> stage_;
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
