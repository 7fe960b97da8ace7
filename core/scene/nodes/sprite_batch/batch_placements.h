#pragma once

#include <vector>

#include "core/scene/node_tree.h"

namespace quadshot {

class RenderContext;

/// Where a batch's sprites are, when that depends on earlier frames.
///
/// Cocos2d-x's Sprite::updateTransform places a batched sprite only while it is marked dirty. Setting a pose marks a
/// whole subtree, but Sprite::setSpriteFrame marks one sprite. So when a new frame moves that sprite's corner, its
/// children stay where they were until they, or a sprite above them, are next posed.
class BatchPlacements {
public:
    /// Whether any sprite of the batch has children and can change its frame.
    static bool areNeeded(const NodeTree& tree, NodeId batch);

    BatchPlacements(const NodeTree& tree, NodeId batch);

    void noteNewFrame(NodeId sprite) { entryOf(sprite).hasNewFrame = true; }
    /// Places the sprites that the engine would place in this frame. It has to see every frame.
    void update(RenderContext& context);
    /// From the sprite's space to the batch's.
    const Affine& of(NodeId sprite) const { return entries_[sprite - batch_].toBatch; }

private:
    struct Entry {
        Affine toBatch{1};
        bool hasNewFrame = false;
        /// In this frame, it or a sprite above it was posed.
        bool followsPose = false;
        bool hasWarned = false;
    };

    Entry& entryOf(NodeId id) { return entries_[id - batch_]; }
    void place(RenderContext& context, NodeId sprite);

    NodeId batch_;
    /// By node id, from the batch's own.
    std::vector<Entry> entries_;
};

}  // namespace quadshot
