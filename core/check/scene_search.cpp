#include "core/check/scene_search.h"

#include <array>
#include <optional>
#include <set>

#include "core/base/text.h"
#include "core/platform/git_program.h"

namespace quadshot {
namespace {

using Visit = std::function<void(const Path&)>;
using PassedOver = std::unordered_set<std::string>;

/// Tells whether it is one of the folders of a project that editors, builds and package managers fill.
bool isGenerated(const Path& folder) {
    constexpr auto names =
        std::to_array<std::string_view>({"assets", "build", "build-templates", "extensions", "library", "local",
                                         "native", "node_modules", "packages", "profiles", "settings", "temp"});
    return std::ranges::count(names, folder.filename().string()) > 0;
}

/// Gives the files and folders below the folder that git ignores. Outside a repository there are none.
std::set<Path> findIgnored(const Path& folder) {
    const std::optional<ProgramResult> listed =
        runGit(folder, {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
    std::set<Path> ignored;
    if (!listed || listed->status != 0) return ignored;
    for (std::string_view name : split(listed->output, '\0')) {
        // A folder that is ignored itself was asked for by name.
        if (name == "./") return {};
        if (name.ends_with('/')) name.remove_suffix(1);
        if (!name.empty()) ignored.insert((folder / name).lexically_normal());
    }
    return ignored;
}

enum class Place : std::uint8_t { Anywhere, ProjectFolder, BesideAssets };

void search(const Path& folder, Place place, const Loader& loader, const PassedOver& passedOver,
            const std::set<Path>& ignored, const Visit& visit) {
    if (const std::vector<Path> inner = loader.sceneFolders(folder); place == Place::Anywhere && !inner.empty()) {
        for (const Path& each : inner) {
            if (ignored.contains(each.lexically_normal())) continue;
            refuseLinkedOutOfRoot(each, loader);
            search(each, place, loader, passedOver, ignored, visit);
        }
        place = Place::ProjectFolder;
    }
    std::error_code error;
    const std::vector<FileSystem::Entry> entries = loader.files().list(folder, error);
    if (error && place != Place::BesideAssets) throw InputError({folder.string()}, error.message());
    for (const auto& [path, isFolder, isLink, isFile] : entries) {
        const std::string name = path.filename().string();
        if (name.starts_with('.') || name == Config::fileName) continue;
        if (!ignored.empty() && ignored.contains(path.lexically_normal())) continue;
        if (isFolder && !isLink) {
            if (name == "node_modules") continue;
            if (place != Place::ProjectFolder || !isGenerated(path))
                search(path, place == Place::Anywhere ? place : Place::BesideAssets, loader, passedOver, ignored,
                       visit);
            continue;
        }
        // These are half of a project's files, and no importer takes one.
        if (name.ends_with(".meta")) continue;
        if (!passedOver.empty() && passedOver.contains(loader.files().entryPath(path).string())) continue;
        const Importer* importer = loader.findImporter(path);
        if (importer == nullptr || (place != Place::Anywhere && !importer->standsBesideAssets())) continue;
        // What a link out of the root leads to must make no difference.
        if (!isFolder || !loader.assets().isInsideRoot(path)) visit(path);
    }
}

}  // namespace

void forEachSceneFile(const Path& folder, const Loader& loader, const Visit& visit) {
    search(folder, Place::Anywhere, loader, {}, findIgnored(folder), visit);
}

void forEachSceneFile(const Path& folder, const Loader& loader, const PassedOver& passedOver, const Visit& visit) {
    search(folder, Place::Anywhere, loader, passedOver, findIgnored(folder), visit);
}

void refuseLinkedOutOfRoot(const Path& path, const Loader& loader) {
    const FileSystem& files = loader.files();
    const Path asTyped = (files.realPath(".") / path / "").lexically_normal().parent_path();
    if (asTyped != files.realPath(path)) loader.assets().requireInsideRoot(path, {});
}

std::shared_ptr<const Config> findConfig(const Path& file, Loader& loader) {
    try {
        Diagnostics discarded;
        return loader.configFor(file, discarded);
    } catch (const InputError&) {
        return nullptr;
    }
}

}  // namespace quadshot
