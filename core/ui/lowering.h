#pragma once

#include <functional>
#include <set>
#include <string>

#include "core/ui/camera_lowering.h"
#include "core/ui/keyframe_recorder.h"
#include "core/ui/renderer_lowering.h"
#include "core/ui/screen.h"

namespace quadshot::ui {

/// Turns a document into a SceneDescription. Layout runs between its start and its end, as it needs the size of text.
class Lowering {
public:
    Lowering(Document& document, AssetStore& store, Diagnostics& diagnostics, FontFamilies fonts = {});
    Lowering(const Lowering&) = delete;
    Lowering& operator=(const Lowering&) = delete;

    /// Call it first, as it decides which textures are compressed.
    void setPlatform(std::string_view name) { scene_.platform = name; }
    void sizeLabels(std::span<const NodeId> nodes);
    std::optional<TextFit> fitOf(NodeId id) const { return renderers_.fitOf(id); }
    void sizeSkeletons(std::span<const NodeId> nodes);
    /// This adds nodes.
    void layOutRichTexts(std::span<const NodeId> nodes);
    /// For a label whose text or font size has changed since it was sized.
    void forgetSizeOf(NodeId id) { renderers_.forgetLabel(id); }
    /// `play` may take the document on from frame 0, and tell the recorder what changes.
    SceneDescription finish(const Screen& screen, const std::function<void(KeyframeRecorder&)>& play = {}) &&;

private:
    /// What a node's ancestors mean for it.
    struct InheritedState {
        /// The parent's, in the space of its description.
        Vec2 anchor{};
        bool isActive = true;
        bool isUnderRoot = true;
        /// The node's own, among its siblings.
        int index = 0;
    };

    /// All but what the node draws.
    NodeDescription& lowerPlacement(NodeId id, Vec2 parentAnchor);
    NodeDescription& lowerSubtree(NodeId id, InheritedState inherited);
    void recordFrames(const std::function<void(KeyframeRecorder&)>& play, std::span<const LoweredCamera> cameras);
    void orderRoots();
    void noteScripts() const;
    void reportWhatIsLeftOut(NodeId id, NodeDescription& out);

    Document& document_;
    Diagnostics& diagnostics_;
    SceneDescription scene_;
    SceneAssets sceneAssets_;
    AssetLowering assets_;
    RendererLowering renderers_;
    struct Root {
        NodeId id;
        int index;
        /// Null for one inside another, which is drawn there and once more by itself.
        NodeDescription* description;
    };
    std::vector<Root> roots_;
    std::vector<LoweredNode> lowered_;
    std::size_t scripts_ = 0;
    std::size_t controlScripts_ = 0;
    std::set<std::string> classScripts_;
};

}  // namespace quadshot::ui
