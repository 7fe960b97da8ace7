#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/scene/timeline.h"
#include "core/ui/lowering.h"

namespace quadshot::ui {

/// Follows a copy of a lowered document through later frames, and lowers only the nodes that have changed.
class ChangeLowering {
public:
    /// `start` has lowered frame 0.
    ChangeLowering(Document& now, Lowering& start);

    RendererLowering& renderers() { return renderers_; }
    std::vector<NodeChange> lower(std::span<const NodeId> changed);

private:
    void lower(NodeId id, std::vector<NodeChange>& changes);
    void lowerInto(NodeId id, NodeDescription* own, Vec2 parentAnchor, std::vector<NodeChange>& changes);
    Vec2 anchorOf(NodeId id) const;
    bool takesColor(NodeId id) const;

    const Document& document_;
    Lowering& start_;
    /// It holds the parts of a look until the look takes them.
    SceneDescription parts_;
    RendererLowering renderers_;
    std::unordered_map<NodeId, std::shared_ptr<const Look>> shown_;
};

}  // namespace quadshot::ui
