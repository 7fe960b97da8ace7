#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/ui/assets.h"

namespace quadshot {

class SavedValues;
namespace ui {
class Document;
}

/// The assets of one project, for those who know them by a uuid or by a file and not from a saved scene.
class ProjectAssets {
public:
    struct Place {
        Path file;
        /// The frame's name, if the file is an atlas.
        std::string part{};
    };

    ProjectAssets() = default;
    ProjectAssets(const ProjectAssets&) = delete;
    ProjectAssets& operator=(const ProjectAssets&) = delete;
    virtual ~ProjectAssets() = default;

    /// Gives nothing if no file of the project has the uuid.
    virtual std::optional<Place> placeOf(const std::string& uuid) const = 0;
    /// For a document of this project, which came from the file `opened`. The result borrows the document and this.
    virtual std::unique_ptr<SavedValues> savedValuesOf(const ui::Document& document,
                                                       const std::string& opened) const = 0;
    /// The uuid of every asset and of every part of one, sorted.
    virtual std::vector<std::string> uuids() const = 0;
    /// They are in the order of their paths.
    virtual std::vector<Path> filesEndingIn(std::string_view extension) const = 0;
    /// The uuid in the file's .meta, which is empty if it has none.
    virtual const std::string& uuidOfFile(const Path& file) = 0;

    /// The asset is the type that `kind` names, and has a problem if it is missing or damaged.
    /// An armature has two uuids, of its data and of its atlas, with a + between them.
    virtual ui::AssetRef<void> assetWithUuid(ui::AssetKind kind, const std::string& uuid) = 0;
    /// An image that is used whole. One that has no .meta gets the editor's default settings.
    virtual ui::SizedImage wholeImage(const Path& file) = 0;
    /// The frame of an image, or with a name, that frame of an atlas.
    virtual ui::AssetRef<ui::FrameAsset> frameInFile(const Path& file, const std::string& name) = 0;
};

}  // namespace quadshot
