#pragma once

#include "core/import/creator2/asset_names.h"
#include "core/scene/scene_assets.h"

namespace quadshot::creator {

/// Says what each node draws, in the scene format.
class Renderers {
public:
    /// `folder` is the one that names are relative to.
    Renderers(const SavedTree& tree, const Path& folder, AssetStore& store);

    /// Gives a node the size that its Sprite's size mode asks for.
    void sizeSprite(SavedNode& node);
    /// Gives a node the size that its Label's text and overflow mode ask for.
    void sizeLabel(SavedNode& node);

    /// Writes the node's type and that type's keys. Returns where its children's origin then lies, from its corner.
    Vec2 write(const SavedNode& node, Written& out);

    const Json& textures() const { return names_.textures(); }

private:
    std::optional<NamedFrame> frameOf(const SavedNode& node, const SavedComponent& sprite);
    Vec2 writeSprite(const SavedNode& node, const SavedComponent& sprite, Written& out);
    Vec2 writeLabel(const SavedNode& node, const SavedComponent& label, Written& out);
    /// Returns whether it is a bitmap font.
    bool writeFont(const SavedNode& node, const SavedComponent& label, Written& out);
    void writeMask(const SavedNode& node, const SavedComponent& mask, Written& out);
    void writeSkipped(const SavedNode& node, Written& out) const;

    const SavedTree& tree_;
    AssetNames names_;
    /// For measuring labels. What it would report is reported when the written scene is read.
    Diagnostics discarded_;
    SceneDescription scratch_;
    SceneAssets scratchAssets_;
    std::unordered_map<const SavedNode*, Vec2> measuredLabels_;
};

/// Whether a component's type is a user's script rather than one of the engine's classes.
bool isScript(std::string_view type);

}  // namespace quadshot::creator
