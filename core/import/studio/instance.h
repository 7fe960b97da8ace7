#pragma once

#include "core/import/studio/resources.h"
#include "core/ui/document.h"

namespace quadshot::studio {

/// What a node of the document keeps of its file. All that a state or a timeline can change is in the node itself,
/// and in its other components. Its position is the engine's: from the bottom left corner of its parent.
struct Instance : ui::NodeClass::Options {
    std::shared_ptr<const SavedNode> saved;
    /// The main one is in the node's ui::Sprite.
    std::array<ui::AssetRef<ui::FrameAsset>, picture::count> pictures{};
    /// Of particles or a map.
    std::optional<Path> file;
    /// Of a node that is the root of a file.
    std::shared_ptr<const SavedTimeline> timeline;
    /// At which that plays.
    float speed = 1;

    std::vector<std::pair<std::string, std::string>> describe() const override;
};

/// Of any node but the top.
const Instance& instanceOf(const ui::Node& node);
inline const SavedNode& savedOf(const ui::Node& node) {
    return *instanceOf(node).saved;
}

/// Sprite::setSpriteFrame takes the frame's size, and its anchor if it has one.
void fitToFrame(ui::Node& sprite, const FrameLayout& frame);

/// The two angles of the editor's Rotation Skew, as the document keeps them.
void setRotationSkew(ui::Node& node, Vec2 degrees);
Vec2 rotationSkewOf(const ui::Node& node);

}  // namespace quadshot::studio
