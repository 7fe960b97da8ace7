#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/scene/attach_renderers.h"
#include "core/scene/stage.h"

namespace quadshot {

/// Brings the nodes that have keyframes to each frame in turn.
class KeyframePlayer {
public:
    /// For all that have some. `replaced` also applies to the looks that they take later.
    void addNodes(const NodeTree& tree, const ReplacedProps& replaced);
    void showFrame(Stage& stage, int frame);

private:
    struct Moving {
        NodeId node;
        std::span<const Keyframe> coming;
        bool visible;
    };
    struct Attached {
        Renderer* renderer;
        Vec2 contentSize;
    };

    void changeLook(Stage& stage, NodeId id, const NodeDescription& look);

    std::vector<Moving> moving_;
    ReplacedProps replaced_;
    /// A clip that loops comes back to its looks.
    std::map<std::pair<NodeId, const NodeDescription*>, Attached> attached_;
};

}  // namespace quadshot
