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

/// Finds the assets of one project for callers that know them by a uuid or by a file and not from a saved scene.
class ProjectAssets {
public:
    struct Place {
        Path file;
        /// This is the frame's name, if the file is an atlas.
        std::string part{};
    };

    ProjectAssets() = default;
    ProjectAssets(const ProjectAssets&) = delete;
    ProjectAssets& operator=(const ProjectAssets&) = delete;
    virtual ~ProjectAssets() = default;

    /// Gives nothing if no file of the project has the uuid.
    virtual std::optional<Place> placeOf(const std::string& uuid) const = 0;
    /// Gives the saved values of a document of this project, which came from the file `opened`. The result borrows the
    /// document and this.
    virtual std::unique_ptr<SavedValues> savedValuesOf(const ui::Document& document,
                                                       const std::string& opened) const = 0;
    /// Gives the uuid of every asset and of every part of one, sorted.
    virtual std::vector<std::string> uuids() const = 0;
    /// They are in the order of their paths.
    virtual std::vector<Path> filesEndingIn(std::string_view extension) const = 0;
    /// Gives the uuid in the file's .meta, which is empty if it has none.
    virtual const std::string& uuidOfFile(const Path& file) = 0;

    /// The asset is the type that `kind` names, and has a problem if it is missing or damaged.
    /// An armature has two uuids, of its data and of its atlas, with a + between them.
    virtual ui::AssetRef<void> assetWithUuid(ui::AssetKind kind, const std::string& uuid) = 0;
    /// Gives an image that is used whole. One that has no .meta gets the editor's default settings.
    virtual ui::SizedImage wholeImage(const Path& file) = 0;
    /// Gives the frame of an image, or with a name, that frame of an atlas.
    virtual ui::AssetRef<ui::FrameAsset> frameInFile(const Path& file, const std::string& name) = 0;
};

}  // namespace quadshot
