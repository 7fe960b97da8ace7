#include "core/check/baseline_base.h"

#include <algorithm>
#include <array>
#include <compare>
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

/// Gives nothing if every scene has a quadshot.json.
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

/// This says how well a folder suits the entries as their base. The first member counts most.
struct BaseFit {
    /// This says whether this run's scenes can be named from it. Another checkout can have all the same files, but not
    /// these.
    bool suitsRun = false;
    /// This counts how many entries name a scene that exists.
    std::size_t realScenes = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const BaseFit&) const = default;
};

/// Gives the files that an entry of this name can stand for. An "@640x480" at its end may be part of the file's own
/// name.
std::array<Path, 3> filesNamedBy(const std::string& entryName, const Path& base) {
    const std::string stem = (base / withoutVariantSuffix(entryName)).string();
    return {stem, stem + ".json", base / (entryName + ".json")};
}

}  // namespace

std::string entryNameOf(const Case& which, const Path& base) {
    return portableName((which.config->base / which.key).lexically_normal().lexically_relative(base).string());
}

bool namesFile(const std::string& entryName, const Path& base, const Path& baselineFile, const Loader& loader) {
    const FileSystem& files = loader.files();
    return std::ranges::any_of(filesNamedBy(entryName, base), [&](const Path& file) {
        return loader.assets().isInsideRoot(file) && files.exists(file) && !files.isFolder(file) &&
               (file.filename() != baselineFile.filename() || files.entryPath(file) != files.entryPath(baselineFile));
    });
}

std::optional<Path> findBaseFolder(const Baseline& baseline, const Path& baselineFile, const Suite& suite,
                                   const Loader& loader) {
    const Path beside = loader.files().entryPath(baselineFile).parent_path();
    if (baseline.base) return loader.files().realPath(beside / *baseline.base);
    const std::optional<Path> scenes = folderOfScenes(suite);
    if (!scenes) return std::nullopt;
    const Path here = loader.files().realPath(".");
    const Path ofNewBaseline = isInside(*scenes, beside) ? beside : commonFolderOf(here, *scenes);

    const auto fitOf = [&](const Path& base) {
        std::set<std::string> names;
        for (const Case& each : suite.cases) {
            if (lacksConfig(each)) names.insert(entryNameOf(each, base));
        }
        BaseFit fit;
        for (const auto& [name, entry] : baseline.entries) {
            if (!names.contains(name) && !namesFile(name, base, baselineFile, loader)) continue;
            ++fit.realScenes;
            // The run may have only new scenes, which no entry names yet.
            fit.suitsRun = fit.suitsRun || names.contains(name) || isInside(*scenes, base);
        }
        return fit;
    };

    // Of those that fit equally well, the first wins.
    std::vector<Path> candidates{baseline.isNamedFromWorkingFolder ? here : ofNewBaseline, beside, here};
    for (Path above = *scenes; above.has_relative_path(); above = above.parent_path()) candidates.push_back(above);
    candidates.push_back(scenes->root_path());

    const BaseFit perfectFit{.suitsRun = true, .realScenes = baseline.entries.size()};
    Path best = ofNewBaseline;
    BaseFit bestFit;
    for (const Path& candidate : candidates) {
        if (bestFit == perfectFit) break;
        const BaseFit fit = fitOf(candidate);
        if (fit <= bestFit) continue;
        best = candidate;
        bestFit = fit;
    }
    return best;
}

}  // namespace quadshot
