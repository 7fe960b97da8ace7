#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/ui/camera_lowering.h"
#include "core/ui/clip_player.h"
#include "core/ui/looks.h"
#include "core/ui/renderer_lowering.h"
#include "core/ui/screen.h"

namespace quadshot::ui {

/// This is what a node of a document became at frame 0.
struct LoweredNode {
    /// It is null if the node never takes part in a frame.
    NodeDescription* description = nullptr;
    /// The node's anchor lies at this point in the space of that description.
    Vec2 anchor{};

    /// A render root inside another is drawn once more by itself, below copies of its ancestors.
    struct Copy {
        enum class Role : std::uint8_t { Ancestor, Root, Descendant };
        NodeDescription* description;
        Role role;
    };
    std::vector<Copy> copies{};
};

/// Gives the place of a node's description, given the anchor of the node's parent.
Transform placementOf(const Document& document, NodeId id, Vec2 parentAnchor);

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
    /// Lowers frame 0, and opens all the assets that the tracks can show later. Call it once.
    SceneDescription finish(const Screen& screen, const BoundTracks& tracks);

    RendererLowering& renderers() { return renderers_; }
    // Later frames are lowered with these.
    const Document& document() const { return document_; }
    const LoweredNode& lowered(NodeId id) const { return lowered_.at(id); }
    std::span<const LoweredCamera> cameras() const { return cameras_; }
    /// Tells whether the camera draws while the document is as `now`.
    bool isOn(const Document& now, const LoweredCamera& camera) const;
    AssetLowering& assets() { return assets_; }
    Looks& looks() { return looks_; }

private:
    /// This holds what a node's ancestors mean for it.
    struct InheritedState {
        /// This is the parent's anchor, in the space of its description.
        Vec2 anchor{};
        bool isActive = true;
        bool isUnderRoot = true;
        /// This is the node's own index among its siblings.
        int index = 0;
    };

    /// Lowers all but what the node draws.
    NodeDescription& lowerPlacement(NodeId id, Vec2 parentAnchor);
    NodeDescription& lowerSubtree(NodeId id, InheritedState inherited);
    void lowerAllCameras(const Screen& screen, const BoundTracks& tracks);
    void prepareLaterFrames(const BoundTracks& tracks);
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
        /// It is null for a root inside another, which is drawn there and once more by itself.
        NodeDescription* description;
    };
    std::vector<Root> roots_;
    std::vector<LoweredNode> lowered_;
    std::vector<LoweredCamera> cameras_;
    /// These nodes have a Camera that a clip enables or disables.
    std::set<NodeId> switchedCameras_;
    Looks looks_;
    std::size_t scripts_ = 0;
    std::size_t controlScripts_ = 0;
    std::set<std::string> classScripts_;
};

}  // namespace quadshot::ui
