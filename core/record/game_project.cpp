#include "core/record/game_project.h"

#include <algorithm>
#include <map>

namespace quadshot {
namespace {

void addSavedScenes(const FileSystem& files, const Path& folder, std::vector<Path>& scenes) {
    std::error_code unreadable;
    for (const FileSystem::Entry& entry : files.list(folder, unreadable)) {
        if (entry.isFolder && !entry.isLink) addSavedScenes(files, entry.path, scenes);
        const Path extension = entry.path.extension();
        if (entry.isFile && (extension == ".scene" || extension == ".fire")) scenes.push_back(entry.path);
    }
}

}  // namespace

bool isGameProject(const Loader& loader, const Path& folder) {
    if (std::ranges::count(loader.sceneFolders(folder), folder / "assets") > 0) return true;
    // Repositories often leave out the file that marks a project. A build has assets too, but no .meta among them.
    std::error_code absent;
    return !loader.files().exists(folder / "assets.meta") &&
           std::ranges::any_of(loader.files().list(folder / "assets", absent),
                               [](const FileSystem::Entry& entry) { return entry.path.extension() == ".meta"; });
}

std::optional<Path> findGameProject(const Loader& loader, const Path& folder) {
    for (Path above = loader.files().realPath(folder);; above = above.parent_path()) {
        if (isGameProject(loader, above)) return loader.files().fromWorkingFolder(above);
        if (above == above.parent_path()) return std::nullopt;
    }
}

std::optional<Size> designSizeOfProject(Loader& loader, const Path& project) {
    std::vector<Path> scenes;
    addSavedScenes(loader.files(), project / "assets", scenes);
    std::ranges::sort(scenes);
    constexpr int enoughVotes = 5;
    std::map<std::pair<int, int>, int> votes;
    std::optional<Size> usual;
    int mostVotes = 0;
    for (const Path& scene : scenes) {
        try {
            Diagnostics discarded;
            const Size size = loader.load(scene, {}, discarded).description.size;
            const int count = ++votes[{size.width, size.height}];
            if (count > mostVotes) usual = size;
            mostVotes = std::max(mostVotes, count);
        } catch (const InputError&) {
            continue;  // It is reported if a recording opens it.
        }
        if (mostVotes == enoughVotes) break;
    }
    return usual;
}

}  // namespace quadshot
