#pragma once

#include "core/ui/renderer_lowering.h"
#include "core/ui/screen.h"

namespace quadshot::ui {

/// Turns a document into a SceneDescription. Layout runs between its start and its end, as it needs the size of text.
class Lowering {
public:
    Lowering(Document& document, AssetStore& store, Diagnostics& diagnostics, FontFamilies fonts = {});
    Lowering(const Lowering&) = delete;
    Lowering& operator=(const Lowering&) = delete;

    void sizeLabels(std::span<const NodeId> nodes);
    SceneDescription finish(const Screen& screen) &&;

private:
    /// `parentAnchor` is in the space of the parent's description.
    NodeDescription& lowerSubtree(NodeId id, Vec2 parentAnchor, bool parentIsActive);
    void reportWhatIsLeftOut(NodeId id, NodeDescription& out);

    Document& document_;
    Diagnostics& diagnostics_;
    SceneDescription scene_;
    SceneAssets sceneAssets_;
    AssetLowering assets_;
    RendererLowering renderers_;
    std::size_t scripts_ = 0;
};

}  // namespace quadshot::ui
