#include "core/check/baseline_base.h"

#include <algorithm>
#include <set>

#include "core/platform/portable_name.h"

namespace quadshot {
namespace {

Path commonFolderOf(Path folder, const Path& other) {
    while (!isInside(other, folder)) folder = folder.parent_path();
    return folder;
}

bool lacksConfig(const Case& which) {
    return which.config && !which.config->isWritten;
}

/// Nothing if every scene has a quadshot.json.
std::optional<Path> folderOfScenes(const Suite& suite) {
    std::optional<Path> common;
    for (const auto& [folder, config] : suite.folders) {
        if (!config->isWritten) common = commonFolderOf(common.value_or(folder), folder);
    }
    for (const Case& each : suite.cases) {
        if (lacksConfig(each)) common = commonFolderOf(common.value_or(each.entryPath.parent_path()), each.entryPath);
    }
    return common;
}

/// First whether any scene of the run has an entry, as another checkout can have all the same files.
std::pair<bool, std::size_t> fitOf(const Path& base, const Baseline& baseline, const Suite& suite,
                                   const Loader& loader) {
    std::set<std::string> names;
    for (const Case& each : suite.cases) {
        if (lacksConfig(each)) names.insert(entryNameOf(each, base));
    }
    bool coversRun = false;
    std::size_t realScenes = 0;
    for (const auto& [name, entry] : baseline.entries) {
        coversRun = coversRun || names.contains(name);
        if (names.contains(name) || namesFile(name, base, loader)) ++realScenes;
    }
    return {coversRun, realScenes};
}

}  // namespace

std::string entryNameOf(const Case& which, const Path& base) {
    return portableName((which.config->base / which.key).lexically_normal().lexically_relative(base).string());
}

bool namesFile(const std::string& entryName, const Path& base, const Loader& loader) {
    const std::string stem = (base / withoutVariantSuffix(entryName)).string();
    return std::ranges::any_of(std::array{stem, stem + ".json"}, [&](const Path& file) {
        return loader.assets().isInsideRoot(file) && loader.files().exists(file) && !loader.files().isFolder(file);
    });
}

Path findBaseFolder(const Baseline& baseline, const Path& baselineFile, const Suite& suite, const Loader& loader) {
    Path here = loader.files().realPath(".");
    const std::optional<Path> scenes = folderOfScenes(suite);
    if (!scenes) return here;
    const Path beside = loader.files().entryPath(baselineFile).parent_path();

    // Of those that fit equally well, the first wins. Version 0.1.0 named entries from the working folder.
    std::vector<Path> candidates = baseline.namesMeasures ? std::vector{beside, here} : std::vector{here, beside};
    for (Path above = *scenes; above.has_relative_path(); above = above.parent_path()) candidates.push_back(above);
    candidates.push_back(scenes->root_path());

    Path best = isInside(*scenes, beside) ? beside : commonFolderOf(here, *scenes);
    std::pair<bool, std::size_t> bestFit{false, 0};
    for (const Path& candidate : candidates) {
        if (bestFit.first && bestFit.second == baseline.entries.size()) break;
        const auto fit = fitOf(candidate, baseline, suite, loader);
        if (fit <= bestFit) continue;
        best = candidate;
        bestFit = fit;
    }
    return best;
}

}  // namespace quadshot
