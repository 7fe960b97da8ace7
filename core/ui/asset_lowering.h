#pragma once

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "core/scene/scene_assets.h"
#include "core/ui/number_check.h"

namespace quadshot::ui {

/// Turns a document's assets into a scene's textures, fonts and shaders. One that is missing or damaged does not stop
/// the scene: the node that uses it is marked as skipped, with the cause.
class AssetLowering {
public:
    AssetLowering(const Document& document, SceneAssets& assets) : document_(document), assets_(assets) {}

    SceneAssets& sceneAssets() const { return assets_; }

    void report(NodeId user, const Problem& problem);
    /// Gives the first problem that skips the node, or null if there is none.
    const std::string* whySkipped(NodeId id) const;

    /// Gives the asset, or null. A problem is reported at the node.
    template <typename Asset>
    const Asset* use(NodeId user, const AssetRef<Asset>& reference) {
        if (reference.problem) report(user, *reference.problem);
        return reference.asset.get();
    }

    /// Gives null if the image cannot be read.
    const Texture* texture(const ImageAsset& image, NodeId user);
    const Texture* embeddedTexture(const Path& owner, const EmbeddedImage& image, NodeId user);
    /// Sets either the props' bitmap font or their font file. Returns false if the font cannot be read.
    bool setFont(CreatorLabelProps& props, const FontAsset& font, NodeId user);
    /// `macros` are those that the component sets in a Creator 3 effect.
    ShaderProps shader(const Renderable& renderable, NodeId user, const Defines& macros = {});
    ShaderProps sharedShader(const AssetRef<MaterialAsset>& reference, NodeId user, const Defines& macros = {});
    /// Gives the pages of the dynamic atlas that the document knows its textures to be on.
    const std::map<const Texture*, int>& knownAtlasPages() const { return atlasPages_; }

    /// Returns whether `read` got through the file. `what` names the kind of file.
    bool tryReading(const Path& file, std::string_view what, NodeId user, const std::function<void()>& read);

private:
    /// Gives null, with a warning, if the effect cannot be run.
    std::shared_ptr<const Effect> makeEffect(const MaterialAsset& material, const EffectUse& use, const Defines& macros,
                                             NodeId user);
    std::string uniqueName(const MaterialAsset& material);
    const Texture* editorArt(const BuiltinArt& art, NodeId user);
    void addToPages(const Texture& texture, const ImageAsset& image);
    void decodeIfAsked(const Texture& texture) const;

    const Document& document_;
    SceneAssets& assets_;
    /// For each file that has been tried, this says why it cannot be read. The text is empty if it can.
    std::map<Path, std::string> faults_;
    std::unordered_map<NodeId, std::string> skipped_;
    std::unordered_map<const ImageAsset*, const Texture*> textures_;
    std::map<const PackedPage*, PackedPage*> pages_;
    std::set<const Texture*> packedTextures_;
    std::deque<ImageAsset> realArt_;
    std::map<const Texture*, int> atlasPages_;
    std::set<const MaterialAsset*> usedMaterials_;
    std::map<std::pair<const MaterialAsset*, Defines>, std::shared_ptr<const Effect>> effects_;
    /// The key is a batch key. Materials that batch together go by the first one's name.
    std::map<std::string, std::string> materialNames_;
    std::set<std::string> takenNames_;
};

}  // namespace quadshot::ui
