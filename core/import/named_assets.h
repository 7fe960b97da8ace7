#pragma once

#include <map>

#include "core/base/fields.h"
#include "core/import/editor_importer.h"

namespace quadshot {

/// Finds the assets that one state names. A name is a path from the state. Where the state also gives the file's uuid,
/// the file is found after a move too.
class NamedAssets {
public:
    /// In a recording, this prefix starts the name of an asset that only the build has.
    static constexpr std::string_view missingPrefix = "missing:";

    /// `uuids` has a uuid for some of the names. With `isLenient`, an asset that is missing skips its nodes, and is no
    /// error.
    NamedAssets(const ImportRequest& state, std::map<std::string, std::string> uuids, bool isLenient)
        : state_(state), uuids_(std::move(uuids)), isLenient_(isLenient) {}

    /// This has to be called before an asset is read. `scene` is any file of the editor's project.
    void useProject(const EditorImporter& editor, const Path& scene);
    const FileSystem& files() const { return state_.store.files(); }
    /// The file may not exist.
    Path fileNamed(const std::string& name);
    /// The file is an ordinary one inside the asset root, or else this throws.
    Path locate(const std::string& name, const SourceLocation& namedAt);

    /// `name` is the text of `value`, if that is a text. An empty one stands for no asset.
    ui::AssetRef<void> read(ui::AssetKind kind, const Value& value, const std::string& name);

private:
    /// Gives null for an editor whose assets have no uuids.
    ProjectAssets* project();
    ProjectAssets& needProject(const Value& value);
    ui::AssetRef<void> readNamed(ui::AssetKind kind, const Value& value, const std::string& name);
    ui::AssetRef<ui::FrameAsset> frameNamed(const Value& value, const std::string& name);
    std::string uuidNamed(const Value& value, const std::string& name);
    // These read an asset that a script has made.
    ui::AssetRef<ui::FrameAsset> readFrame(const Value& value);
    ui::AssetRef<ui::MaterialAsset> readMaterial(const Value& value);
    void readEffectChanges(Fields& fields, ui::EffectUse& use);
    ui::AssetRef<void> readArmature(const Value& value);

    const ImportRequest& state_;
    std::map<std::string, std::string> uuids_;
    bool isLenient_;
    const EditorImporter* editor_ = nullptr;
    Path scene_;
    std::optional<std::unique_ptr<ProjectAssets>> project_;
    /// The key is the name, or the JSON of an asset that a script has made.
    std::map<std::pair<ui::AssetKind, std::string>, ui::AssetRef<void>> known_;
};

}  // namespace quadshot
