#include "core/check/scene_locator.h"

#include "core/check/scene_search.h"

namespace quadshot {

SceneLocator::SceneLocator(const Suite& suite, Loader& loader) : loader_(loader) {
    for (const Case& each : suite.cases) byIdentity_.try_emplace(each.identity, each.entryPath);
}

std::optional<Path> SceneLocator::findMoved(const std::string& identity, const Path& formerFile) {
    if (identity.empty()) return std::nullopt;
    // A copy can have the identity too, and must not take the original's place.
    if (loader_.files().exists(formerFile) && loader_.identityOf(formerFile) == identity) return std::nullopt;
    if (!byIdentity_.contains(identity)) searchProjectAround(formerFile);
    const auto found = byIdentity_.find(identity);
    return found != byIdentity_.end() ? std::optional(found->second) : std::nullopt;
}

void SceneLocator::searchProjectAround(const Path& file) {
    const auto add = [&](const Path& scene) {
        const std::shared_ptr<const Config> config = findConfig(scene, loader_);
        if (config && !config->excludes(scene)) byIdentity_.try_emplace(loader_.identityOf(scene), scene);
    };
    for (Path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (visitedFolders_.contains(folder) || !loader_.assets().isInsideRoot(folder)) return;
        visitedFolders_.insert(folder);
        if (loader_.sceneFolders(folder).empty()) continue;
        forEachSceneFile(folder, loader_, add);
        return;
    }
}

}  // namespace quadshot
