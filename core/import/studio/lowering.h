#pragma once

#include <optional>
#include <unordered_map>

#include "core/import/importer.h"
#include "core/import/studio/timeline.h"
#include "core/scene/timeline.h"
#include "core/ui/asset_lowering.h"
#include "core/ui/looks.h"

namespace quadshot::studio {

/// Gives the size of the file's root, or a usual one if the root has none.
Vec2 savedSizeOf(const ui::Document& document);

/// Turns a document into a SceneDescription, and later lowers the nodes that its timelines change.
class Lowering {
public:
    Lowering(ui::Document& document, const ImportRequest& request, const Settings& settings, Diagnostics& diagnostics);
    Lowering(const Lowering&) = delete;
    Lowering& operator=(const Lowering&) = delete;

    void layOut();
    std::optional<TextFit> fitOf(NodeId id);
    /// Lowers the document as it is, and opens all that `player` can show later. That may be null.
    SceneDescription finish(const TimelinePlayer* player);
    /// `now` is a copy of the document at a later frame. Gives nothing for a node that is never shown.
    std::optional<NodeChange> lowerChange(const ui::Document& now, NodeId id);

private:
    struct Lowered {
        NodeDescription* description;
        Vec2 origin;
    };

    NodeDescription& lowerSubtree(NodeId id, Vec2 origin, bool isShown, const TimelinePlayer* player);
    void openLaterPictures(NodeId id, const TimelinePlayer::Animated& animated);
    void reportWhatIsLeftOut(const ui::Node& node, NodeId id, NodeDescription& out);

    ui::Document& document_;
    SceneDescription scene_;
    SceneAssets sceneAssets_;
    ui::AssetLowering assets_;
    ui::Looks looks_;
    std::unordered_map<NodeId, Lowered> animated_;
    double pictureKeys_ = 0;
};

}  // namespace quadshot::studio
