#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "core/scene/scene_assets.h"
#include "core/ui/number_check.h"

namespace quadshot::ui {

/// Turns a document's assets into a scene's textures, fonts and shaders, and reports the references that are broken.
class AssetLowering {
public:
    AssetLowering(const Document& document, SceneAssets& assets) : document_(document), assets_(assets) {}

    SceneAssets& sceneAssets() const { return assets_; }

    /// The asset, or null. A problem is reported at the node.
    template <typename Asset>
    const Asset* use(NodeId user, const AssetRef<Asset>& reference) const {
        if (reference.problem) document_.report(user, *reference.problem, assets_.diagnostics());
        return reference.asset.get();
    }

    const Texture& texture(const ImageAsset& image, NodeId user);
    /// Sets either the props' bitmap font or their font file.
    void setFont(CreatorLabelProps& props, const FontAsset& font, NodeId user);
    ShaderProps shader(const Renderable& renderable, NodeId user);

private:
    const Path& checked(const Path& file, NodeId user);

    const Document& document_;
    SceneAssets& assets_;
    std::set<Path> checkedFiles_;
    std::unordered_map<const ImageAsset*, const Texture*> textures_;
    std::set<const MaterialAsset*> usedMaterials_;
    /// By batch key. Materials that batch together go by the first one's name.
    std::map<std::string, std::string> materialNames_;
    std::set<std::string> takenNames_;
};

}  // namespace quadshot::ui
