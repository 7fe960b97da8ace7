#pragma once

#include <map>

#include "core/import/editor_importer.h"
#include "core/record/dump.h"

namespace quadshot::record {

/// Shows the project as the recording that is being made will see it: its assets, its saved files, and its names for
/// both.
class ProjectView {
public:
    /// `state` is the recording's file, which the store has to have already.
    ProjectView(const Dump& dump, const Path& project, const Path& state, AssetStore& store);

    const EditorImporter& editor() const { return *editor_; }
    ProjectAssets& assets() const { return *assets_; }
    const FileSystem& files() const { return store_.files(); }
    /// With `contents`, that is read in place of the file.
    ImportRequest requestFor(const Path& file, const Json* contents = nullptr);
    const Path& state() const { return state_; }

    /// Gives the scene or the prefab as it is saved, or null if the project has none with that uuid.
    const ui::Document* saved(const std::string& uuid);
    /// Gives the running scene as it is saved. Throws if the project cannot give it.
    const ui::Document& savedScene();

    /// Gives the path from the recording to the asset, with the frame's name if it is in an atlas. The project has to
    /// have it.
    std::string nameOf(const std::string& uuid);
    std::string nameOfFile(const Path& file);
    std::string nameOfBuiltIn(std::string_view shown, const std::string& uuid);
    /// Gives the uuid for each name that has been given out.
    const std::map<std::string, std::string>& uuids() const { return uuids_; }

private:
    /// A scene gets another uuid when its .meta is made again.
    std::optional<ProjectAssets::Place> sceneOfSameName() const;

    const Dump& dump_;
    Path state_;
    AssetStore& store_;
    /// They are reported when the finished recording is drawn.
    Diagnostics repeatedWhenDrawn_;
    Config config_;
    Settings flags_;
    const EditorImporter* editor_;
    std::unique_ptr<ProjectAssets> assets_;
    std::map<std::string, std::optional<ui::Document>> saved_;
    std::map<std::string, std::string> uuids_;
};

/// Gives the name that the live tree goes by while it is read. It lies in the project, and tells the editor.
Path liveSceneIn(const Path& project, const Dump& dump);

}  // namespace quadshot::record
