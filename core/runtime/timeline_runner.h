#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <utility>

#include "core/scene/attach_renderers.h"
#include "core/scene/stage.h"
#include "core/scene/timeline.h"

namespace quadshot {

/// Samples a timeline frame by frame, and brings the nodes of a stage to each frame.
class TimelineRunner {
public:
    /// `replaced` also applies to the looks that nodes take later.
    void run(std::shared_ptr<const Timeline> timeline, const ReplacedProps& replaced);
    void step(Stage& stage);

private:
    struct Attached {
        std::shared_ptr<const NodeDescription> look{};
        /// It is empty for the renderer that the node was built with, which the stage owns.
        OwnedRenderer owned{};
        Renderer* renderer = nullptr;
        Vec2 contentSize{};
        bool isKept = true;
    };
    struct Moving {
        NodeId id;
        bool visible;
        int localZ;
        std::map<const NodeDescription*, Attached> attached{};
    };

    void show(Stage& stage, Moving& moving, const NodeChange& change);
    void changeLook(Stage& stage, Moving& moving, const NodeChange& change);

    std::shared_ptr<const Timeline> timeline_;
    ReplacedProps replaced_;
    /// It is made at frame 1, so a scene that is only shown at frame 0 pays nothing for its clips.
    std::unique_ptr<Timeline::Sampler> sampler_;
    std::unordered_map<const NodeDescription*, NodeId> ids_;
    std::unordered_map<NodeId, Moving> moving_;
};

}  // namespace quadshot
