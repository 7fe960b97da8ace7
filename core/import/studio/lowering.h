#pragma once

#include <set>

#include "core/import/importer.h"
#include "core/ui/asset_lowering.h"

namespace quadshot::studio {

/// The size of the file's root, or a usual one if the root has none.
Vec2 savedSizeOf(const ui::Document& document);

/// Turns a document into a SceneDescription, with a tree for each frame of its timeline that is asked for.
class Lowering {
public:
    Lowering(ui::Document& document, const ImportRequest& request, const Settings& settings, Diagnostics& diagnostics);
    Lowering(const Lowering&) = delete;
    Lowering& operator=(const Lowering&) = delete;

    void layOut();
    std::optional<TextFit> fitOf(NodeId id);
    /// It leaves the document as it is in the last of the frames that are shown.
    SceneDescription finish() &&;

private:
    void lowerFrames(const FrameNumbers& frames);
    NodeDescription& lowerTree(const ui::Document& document);
    NodeDescription& lowerSubtree(const ui::Document& document, NodeId id, Vec2 origin, bool isShown);
    void reportWhatIsLeftOut(const ui::Node& node, NodeId id, NodeDescription& out);

    ui::Document& document_;
    const Settings& settings_;
    SceneDescription scene_;
    SceneAssets sceneAssets_;
    ui::AssetLowering assets_;
    /// Each is listed once, however many frames it is in.
    std::set<NodeId> skipped_;
};

}  // namespace quadshot::studio
