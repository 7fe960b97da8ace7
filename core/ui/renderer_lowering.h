#pragma once

#include "core/ui/asset_lowering.h"

namespace quadshot::ui {

/// Says what each node draws, as the props of a node type.
class RendererLowering {
public:
    RendererLowering(Document& document, SceneDescription& scene, AssetLowering& assets);

    /// If a Label is what the node draws, gives the node the size that its text and overflow mode ask for.
    void sizeLabel(NodeId id);
    void forgetLabel(NodeId id) { labels_.erase(id); }
    /// Gives the fit that sizeLabel() last found.
    std::optional<TextFit> fitOf(NodeId id) const;
    /// Gives the size of a label that is not in the document. Its problems are reported at `user`.
    Vec2 measure(NodeId user, const Label& label);
    /// Sets the description's props, and the size, anchor and colour that go with them. A description's children are
    /// placed from its corner, so this returns where the node's anchor then lies.
    Vec2 lower(NodeId id, NodeDescription& out);

private:
    struct MeasuredLabel {
        CreatorLabelProps props;
        std::optional<TextFit> fit{};
    };

    Vec2 lower(NodeId id, const Sprite& sprite, NodeDescription& out);
    Vec2 lower(NodeId id, const Label& label, NodeDescription& out);
    Vec2 lower(NodeId id, const Mask& mask, NodeDescription& out);
    Vec2 lower(NodeId id, const Graphics& graphics, NodeDescription& out);
    Vec2 lower(NodeId id, const MotionStreak& streak, NodeDescription& out);
    Vec2 lower(NodeId id, const ParticleSystem& particles, NodeDescription& out);
    Vec2 lower(NodeId id, const TiledLayer& tiles, NodeDescription& out);

    /// Gives the picture as the Sprite's type cuts and fills it, with no material.
    std::optional<SpriteProps> shapeOf(NodeId id, const Sprite& sprite, Transform& transform);
    /// Gives the picture and the box that it fills, or nothing if its image cannot be read.
    std::optional<SpriteProps> pictureOf(NodeId id, const FrameAsset& frame, bool trimmed, Transform& transform);
    /// These give nothing if its font cannot be read.
    std::optional<CreatorLabelProps> propsOf(NodeId id, const Label& label);
    MeasuredLabel* labelOf(NodeId id, const Label& label);
    Blend blendOf(NodeId id, const Renderable& renderable) const;

    Document& document_;
    SceneDescription& scene_;
    AssetLowering& assets_;
    std::unordered_map<NodeId, MeasuredLabel> labels_;
    std::shared_ptr<LabelFits> fits_;
};

}  // namespace quadshot::ui
