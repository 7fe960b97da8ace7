#pragma once

#include <set>

#include "core/import/named_assets.h"
#include "core/record/project_view.h"
#include "core/record/stored_files.h"

namespace quadshot::record {

/// This is an asset that the running game uses, and how a state names it.
struct LiveAsset {
    ui::AssetRef<void> asset{};
    Json written = "";
};

/// Finds a name for each asset of the live tree: a path where the project has it, and else all that a script made it
/// of.
class LiveAssets {
public:
    LiveAssets(const Dump& dump, const StoredFiles& stored, ProjectView& project);

    ui::AssetRef<void> withUuid(ui::AssetKind kind, const std::string& key) const {
        return project_.assets().assetWithUuid(kind, key);
    }
    /// `read` is what the importer made of the live tree's reference.
    const LiveAsset& resolve(ui::AssetKind kind, const ui::AssetRef<void>& read);
    /// Gives what the dump says of the frame with this key, which is null if it says nothing.
    const Json& frameFacts(const std::string& key) const;
    /// Gives null if the dump has no pixels for the frame's texture.
    const Path* storedImageOf(const Json& frameFacts) const;
    const Json& textureOf(const Json& frameFacts) const;
    /// Gives what the build has and the project lacks or has otherwise, in words.
    const std::set<std::string>& differences() const { return differences_; }

private:
    LiveAsset ofFrame(const std::string& key, const ui::AssetRef<void>& read);
    LiveAsset ofMaterial(const std::string& key, const ui::AssetRef<void>& read);
    LiveAsset ofFile(ui::AssetKind kind, const std::string& uuid, const ui::AssetRef<void>& read);
    /// It is null if neither the project nor the dump has the pixels.
    Json describeTexture(const Json& frame);
    LiveAsset made(ui::AssetKind kind, Json written);
    LiveAsset missing(ui::AssetKind kind, std::string_view what, const std::string& uuid);

    const Dump& dump_;
    const StoredFiles& stored_;
    ProjectView& project_;
    ImportRequest request_;
    NamedAssets named_;
    /// A dump may list many, and a key is slow to find in its JSON.
    std::unordered_map<std::string_view, const Json*> frames_;
    std::map<std::pair<ui::AssetKind, std::string>, LiveAsset> known_;
    std::set<std::string> differences_;
    int materialCopies_ = 0;
};

}  // namespace quadshot::record
