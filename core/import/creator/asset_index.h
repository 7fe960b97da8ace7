#pragma once

#include <set>
#include <unordered_map>

#include "core/assets/asset_store.h"
#include "core/base/json.h"

namespace quadshot::creator {

struct Asset {
    Path file;
    /// This is the asset's entry in its .meta file: the whole of it, or one of its subMetas.
    Json meta;
    /// This says why the .meta cannot be read, if it cannot. The uuid was then found in its text.
    std::string fault{};
    /// This is another file with the same uuid.
    Path twin{};
    /// This is its key among the subMetas. It is empty for the whole file.
    std::string part{};
};

/// Finds a project's assets by uuid. A scene uses few of them, so the .meta files are only searched for uuids at first,
/// and each is parsed when it is needed.
class AssetIndex {
public:
    explicit AssetIndex(std::shared_ptr<const FileSystem> files) : files_(std::move(files)) {}

    /// Takes in every .meta below the folder.
    void add(const Path& folder, const AssetStore& store);

    /// Gives null if no asset has the uuid.
    const Asset* find(const std::string& uuid) const;
    /// Reads every .meta again, and gives all the uuids that they mention, sorted.
    std::vector<std::string> uuids() const;
    /// The files come in the order of their paths.
    std::vector<Path> filesEndingIn(std::string_view extension) const { return filesEndingIn(extension, *files_); }
    /// `version` is the index's own files, or the earlier ones of their ChangeWatch.
    std::vector<Path> filesEndingIn(std::string_view extension, const FileSystem& version) const;
    std::vector<Path> filesBelow(const Path& folder) const;
    /// It is empty unless the files are watched.
    std::vector<Path> filesWithChangedMeta() const;
    /// Gives the script that scenes know by this id, or the one with this file name less its extension. It is null if
    /// there is none.
    const Path* scriptWithId(const std::string& id) const;
    const Path* scriptCalled(const std::string& stem) const;
    /// Gives the script's file name, or the id itself if the project lacks the script.
    std::string scriptName(const std::string& id) const;

    /// This is Creator 3's builder.json, which has the compression presets that .meta files name.
    Json buildSettings;

private:
    struct ParsedMeta {
        Json json;
        std::string fault;
    };

    void scan(const Path& folder, const AssetStore& store);
    void findChangedMetas(const Path& folder, const ChangeWatch& watch);
    /// Tells a ChangeWatch of the changed files that a search for this uuid, or a script's id or name, depends on.
    void noteSearchFor(const std::string& key) const;
    const ParsedMeta& parsed(std::uint32_t meta) const;
    std::optional<Asset> assetIn(std::uint32_t meta, const std::string& uuid) const;

    std::shared_ptr<const FileSystem> files_;
    /// These are the paths of the .meta files.
    std::vector<std::string> metas_;
    /// This sorted list has the hash of each uuid that a .meta mentions, with that file's number.
    std::vector<std::pair<std::size_t, std::uint32_t>> mentions_;
    std::unordered_map<std::string, Path> scriptsById_;
    std::unordered_map<std::string, Path> scriptsByStem_;
    /// These are the .meta files that differ, and the same by each key that either version has. Both are empty unless
    /// the files are watched.
    std::vector<std::string> changedMetas_;
    std::unordered_map<std::string, FileNotes> changedByKey_;
    mutable std::unordered_map<std::string, std::set<Path>> byEnding_;
    mutable std::unordered_map<std::uint32_t, ParsedMeta> parsed_;
    mutable std::unordered_map<std::string, std::optional<Asset>> found_;
};

/// Gives the nearest folder above the file that holds `marker` and assets. Repositories often leave the marker out, so
/// failing that, it gives the one that holds the file's own assets folder. Throws if there is neither.
Path findProjectFolder(const FileSystem& files, const Path& file, std::string_view marker);

/// Does the same once for each folder, as each of its scenes asks several times.
template <typename Project>
Path projectFolderOf(const Path& file, std::string_view marker, AssetStore& store) {
    struct ProjectFolder {
        Path path;
    };
    const auto find = [&](Diagnostics& /*own*/) {
        return ProjectFolder{findProjectFolder(store.files(), file, marker)};
    };
    Diagnostics none;
    return store.cached<ProjectFolder>(file.parent_path(), none, find)->path;
}

/// Gives null, with a warning, if the file cannot be read.
Json readOrWarn(const Path& path, const AssetStore& store, Diagnostics& diagnostics);

/// Reads the .meta beside the file. The result is empty if there is none, or it cannot be read.
std::string uuidOf(const Path& file, const AssetStore& store);

/// Spells a script's uuid as a scene does: five hex digits, and then two base64 characters for every three.
std::string scriptId(std::string_view uuid);

}  // namespace quadshot::creator
