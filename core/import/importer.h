#pragma once

#include "core/assets/asset_store.h"
#include "core/import/config.h"
#include "core/scene/scene_description.h"

namespace quadshot {

namespace ui {
class Document;
}
struct DocumentCache;

struct ImportRequest {
    Path file;
    const Settings& flags;
    const Config& config;
    AssetStore& store;
    Diagnostics& diagnostics;
    /// It is set if the file is likely to be opened again next.
    DocumentCache* cache = nullptr;
    /// This is the tree of a running game, in the form that its editor saves. It stands in for the file, which need not
    /// exist.
    const Json* contents = nullptr;

    /// The engine has loaded such a tree already, so it has the nodes that components make.
    bool isLiveTree() const { return contents != nullptr; }

    /// The flags win over what the file itself says, and that wins over quadshot.json.
    Settings settings(const Settings& own = {}) const;
    /// Parses the file as JSON, if it is inside the asset root.
    Json parse() const;
    /// Gives what a file that is written for quadshot says at its top level.
    Settings parseSettings() const;
};

struct ImportedScene {
    SceneDescription description;
    /// This is what the file itself says, or what its kind of file has by default.
    Settings settings;
    /// This is what the description was made from, at frame 0. It is null for a file that is in the scene format.
    std::shared_ptr<const ui::Document> document{};
};

/// Opens one kind of file. Each has a folder here and a line in importers.cpp, and no other code knows the kinds.
class Importer {
public:
    Importer() = default;
    Importer(const Importer&) = delete;
    Importer& operator=(const Importer&) = delete;
    virtual ~Importer() = default;

    /// Decides by the file's name, and if two kinds share an extension, by a quick look inside.
    virtual bool takes(const FileSystem& files, const Path& file) const = 0;
    /// Tells whether its files are in the scene format, so that there is nothing to convert.
    virtual bool isNative() const { return false; }
    /// Tells whether its files are written for quadshot, so that goldens drop their extension.
    virtual bool isOurFormat() const { return isNative(); }
    /// Tells whether its files stand in a project, but outside the folders that the editor keeps scenes in.
    virtual bool standsBesideAssets() const { return false; }
    /// If the folder is a project of its editor, this gives the folders in it that can hold scenes.
    virtual std::vector<Path> sceneFolders(const FileSystem& /*files*/, const Path& /*folder*/) const { return {}; }

    /// Gives what its editor knows the file by, under any name. It is empty if there is nothing of the kind, or it
    /// cannot be read.
    virtual std::string identityOf(const Path& /*file*/, const AssetStore& /*store*/) const { return {}; }

    /// Returns false if a file that a search came upon is something else with the same extension.
    virtual bool isScene(const ImportRequest& /*request*/) const { return true; }
    /// Gives what the file itself says, without reading its nodes.
    virtual Settings readSettings(const ImportRequest& /*request*/) const { return {}; }
    virtual ImportedScene import(const ImportRequest& request) const = 0;
};

/// Gives the importers in the order in which they are asked. The last also gets a file that none takes, if it is named
/// outright.
std::span<const Importer* const> importers();

}  // namespace quadshot
