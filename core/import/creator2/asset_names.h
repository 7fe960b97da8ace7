#pragma once

#include "core/assets/sprite_sheet.h"
#include "core/import/creator2/saved_tree.h"
#include "core/import/creator2/written.h"
#include "core/platform/disk.h"

namespace quadshot::creator {

struct NamedFrame {
    std::string image;
    FrameLayout layout;
    /// The 9-slice borders, from the trimmed picture's edges.
    Vec2 topLeftCaps{};
    Vec2 bottomRightCaps{};
};

/// Turns uuids into the names and keys that the scene format uses.
class AssetNames {
public:
    /// Names are relative to `folder`.
    AssetNames(const SavedTree& tree, const Path& folder) : tree_(tree), folder_(Disk().realPath(folder)) {}

    const std::string& file(const Asset& asset);
    /// The same, for an image, whose settings it notes in textures().
    std::optional<std::string> image(const Json& uuid, const SavedNode& user);
    std::optional<NamedFrame> frame(const Json& reference, const SavedNode& user);
    /// Writes a renderer's "blend", "grey" and "material".
    void writeMaterial(const SavedComponent& renderer, const SavedNode& user, Written& out);

    /// The document's "textures": null if all images have the default settings.
    const Json& textures() const { return textures_; }

private:
    std::string customMaterial(const Asset& asset, const SavedNode& user);

    const SavedTree& tree_;
    Path folder_;
    Json textures_;
    std::unordered_map<const Asset*, std::string> files_;
    /// Materials that say the same batch together, so they go by the first one's name.
    std::map<std::string, std::string> materialsByContents_;
    std::unordered_map<const Asset*, std::string> materials_;
};

}  // namespace quadshot::creator
