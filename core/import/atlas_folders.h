#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/platform/edited_files.h"
#include "core/scene/packed_page.h"

namespace quadshot {

class AssetStore;

/// This is a new auto atlas, and what a build would make of it. Paths are real ones.
struct AtlasPlan {
    Path file;
    /// These are its two files, and the .meta of each image in `leftOut`.
    FileSplices splices{};
    /// This gives the pages of each image that it packs. A sheet's frames can lie on several pages.
    std::map<Path, std::set<std::shared_ptr<const PackedPage>>> pagesOf{};
    /// These are the images of its folder whose Packable it turns off.
    std::vector<Path> leftOut{};
};

/// Knows which folders of one project can have an auto atlas. It keeps out by itself each image that wraps, that a
/// page cannot stand in for, or whose texture something holds.
class AtlasFolders {
public:
    AtlasFolders() = default;
    AtlasFolders(const AtlasFolders&) = delete;
    AtlasFolders& operator=(const AtlasFolders&) = delete;
    virtual ~AtlasFolders() = default;

    /// Gives the real path of the folder that has all assets.
    virtual const Path& root() const = 0;
    /// Lists every scene and prefab.
    virtual std::vector<Path> screens() const = 0;

    virtual void keepOut(const Path& image) = 0;
    /// Unlike keepOut(), it allows an atlas over the image whose pages are too small to take it.
    virtual void keepOffPages(const Path& image) = 0;
    /// Keeps out all that a scene, a prefab or a clip refers to.
    virtual void keepOutAllIn(const Path& file) = 0;
    virtual void keepOutAllInAsset(const std::string& uuid) = 0;

    /// Plans an atlas with pages of at most `side` texels each way. The folders in `taken` get atlases of their own.
    /// Gives nothing if the folder has an atlas over it, holds a bundle, or holds an image that cannot be left out.
    virtual std::optional<AtlasPlan> plan(const Path& folder, std::span<const Path> taken, int side) = 0;
};

/// Tells whether it is a scene or a prefab of Creator.
bool isSceneOrPrefab(const Path& file);
/// Gives the folders of the project that holds such a file. The result borrows the store.
std::unique_ptr<AtlasFolders> atlasFoldersAround(const Path& scene, AssetStore& store);

}  // namespace quadshot
