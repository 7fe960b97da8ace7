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
    /// Set if the file is likely to be opened again next.
    DocumentCache* cache = nullptr;
    /// The tree of a running game, in the form that its editor saves. It stands in for the file, which need not exist.
    const Json* contents = nullptr;

    /// The engine has loaded such a tree already, so it has the nodes that components make.
    bool isLiveTree() const { return contents != nullptr; }

    /// The flags, then what the file itself says, then quadshot.json.
    Settings settings(const Settings& own = {}) const;
    /// The file, if it is inside the asset root, as JSON.
    Json parse() const;
    /// What a file that is written for quadshot says at its top level.
    Settings parseSettings() const;
};

struct ImportedScene {
    SceneDescription description;
    /// What the file itself says, or what its kind of file has by default.
    Settings settings;
    /// What the description was made from, at frame 0. Null for a file that is in the scene format.
    std::shared_ptr<const ui::Document> document{};
};

/// Opens one kind of file. Each has a folder here and a line in importers.cpp, and no other code knows the kinds.
class Importer {
public:
    Importer() = default;
    Importer(const Importer&) = delete;
    Importer& operator=(const Importer&) = delete;
    virtual ~Importer() = default;

    /// By the file's name, and if two kinds share an extension, by a quick look inside.
    virtual bool takes(const FileSystem& files, const Path& file) const = 0;
    /// Whether its files are in the scene format, so that there is nothing to convert.
    virtual bool isNative() const { return false; }
    /// Whether its files are written for quadshot, so that goldens drop their extension.
    virtual bool isOurFormat() const { return isNative(); }
    /// Whether its files stand in a project, but outside the folders that the editor keeps scenes in.
    virtual bool standsBesideAssets() const { return false; }
    /// If the folder is a project of its editor, the folders in it that can hold scenes.
    virtual std::vector<Path> sceneFolders(const FileSystem& /*files*/, const Path& /*folder*/) const { return {}; }

    /// What its editor knows the file by, under any name. Empty if there is nothing of the kind, or it cannot be read.
    virtual std::string identityOf(const Path& /*file*/, const AssetStore& /*store*/) const { return {}; }

    /// For a file that a search came upon: false if it is something else with the same extension.
    virtual bool isScene(const ImportRequest& /*request*/) const { return true; }
    /// What the file itself says, without reading its nodes.
    virtual Settings readSettings(const ImportRequest& /*request*/) const { return {}; }
    virtual ImportedScene import(const ImportRequest& request) const = 0;
};

/// In the order in which they are asked. The last also gets a file that none takes, if it is named outright.
std::span<const Importer* const> importers();

}  // namespace quadshot
