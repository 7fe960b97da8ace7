#include "core/check/golden_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/platform/disk.h"

namespace quadshot {
namespace {

constexpr std::string_view pictureEnding = ".png";
constexpr std::string_view statisticsEnding = ".stats.json";

std::string goldenStem(const Path& folder, const std::string& key, int frame) {
    return (folder / key).string() + (frame == 0 ? "" : fmt::format(".f{:04}", frame));
}

/// Nothing for a file that is no golden.
std::optional<std::string> stemOfFile(const std::string& file) {
    for (const std::string_view ending : {pictureEnding, statisticsEnding}) {
        if (file.ends_with(ending)) return file.substr(0, file.size() - ending.size());
    }
    return std::nullopt;
}

bool hasSignature(const std::string& stem) {
    try {
        Diagnostics discarded;
        return parseJson(readFile(stem + std::string(statisticsEnding)), discarded)[GoldenFiles::signatureKey].text() ==
               GoldenFiles::signature;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace

GoldenFiles::GoldenFiles(Suite& suite, std::optional<Path> goldenDir, const std::optional<Path>& root)
    : goldenDir_(std::move(goldenDir)) {
    if (root) bounds_.push_back(Disk().realPath(*root));
    // As typed: a pull request may have turned that folder into a link.
    if (root && goldenDir_)
        bounds_.push_back((std::filesystem::absolute(*goldenDir_) / "").lexically_normal().parent_path());
    for (Case& each : suite.cases) claim(each);
    findOrphans(suite);
}

FrameNumbers GoldenFiles::framesOf(const Case& which) {
    return *which.goldenFrames;
}

GoldenPaths GoldenFiles::pathsOf(const Case& which, int frame) const {
    const std::string stem = Disk().fromWorkingFolder(goldenStem(folderOf(*which.config), which.key, frame));
    return {stem + std::string(pictureEnding), stem + std::string(statisticsEnding)};
}

bool GoldenFiles::mayUse(const Path& path) const {
    return bounds_.empty() ||
           std::ranges::any_of(bounds_, [&](const Path& bound) { return isInside(Disk().realPath(path), bound); });
}

void GoldenFiles::claim(Case& which) {
    if (!which.config) return;
    if (which.key.starts_with("../")) {
        which.error = {Severity::Error,
                       {which.file.string()},
                       "the scene is outside the base folder " + inQuotes(which.config->base.string()) +
                           ", so its golden has no name; run from a folder above it, or put a quadshot.json there"};
        return;
    }
    if (which.error) unknownClaims_.push_back(goldenStem(folderOf(*which.config), which.key, 0));
    for (const int frame : framesOf(which)) {
        const GoldenPaths paths = pathsOf(which, frame);
        if (!mayUse(paths.picture) || !mayUse(paths.statistics))
            which.error = {Severity::Error,
                           {which.file.string()},
                           "its golden resolves to a file outside --asset-root; to keep goldens there, name their "
                           "folder with --golden"};
        const auto [entry, isNew] = claims_.try_emplace(goldenStem(folderOf(*which.config), which.key, frame), &which);
        if (isNew) continue;
        const std::string message =
            fmt::format("{} and {} map to one golden, {}", entry->second->name, which.name, paths.picture.string());
        for (Case* conflicting : {entry->second, &which})
            conflicting->error = {Severity::Error, {conflicting->file.string()}, message};
    }
}

void GoldenFiles::findOrphans(const Suite& suite) {
    std::set<const Config*> configs;
    for (const Case& each : suite.cases) configs.insert(each.config.get());
    const bool hasUnreadConfig = configs.erase(nullptr) > 0;
    for (const auto& [folder, config] : suite.folders) configs.insert(config.get());

    std::set<Path> goldenFolders;
    std::set<Path> scopes;
    for (const Config* config : configs) {
        const Path goldens = *goldenFolders.insert(folderOf(*config)).first;
        for (const auto& [folder, own] : suite.folders) {
            if (isInside(config->base, folder)) scopes.insert(goldens);
            if (isInside(folder, config->base))
                scopes.insert(Disk().realPath(goldens / folder.lexically_relative(config->base)));
        }
    }

    std::set<Path> orphans;
    for (const Path& goldens : goldenFolders) {
        if (!mayUse(goldens)) continue;
        std::error_code absent;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(goldens, absent)) {
            const std::optional<std::string> stem = stemOfFile(entry.path().string());
            const auto mayClaim = [&](const std::string& start) {
                return *stem == start || stem->starts_with(start + "@") || stem->starts_with(start + ".f");
            };
            if (!stem || entry.is_directory(absent) || claims_.contains(*stem) ||
                std::ranges::any_of(unknownClaims_, mayClaim))
                continue;
            const bool isInScope = !hasUnreadConfig && std::ranges::any_of(scopes, [&](const Path& scope) {
                return isInside(entry.path(), scope);
            });
            if (isInScope) orphans.insert(Disk().fromWorkingFolder(entry.path()));
            isPartial_ = isPartial_ || !isInScope;
        }
    }
    orphans_.assign(orphans.begin(), orphans.end());
    isPartial_ = isPartial_ || hasUnreadConfig || suite.folders.empty();
}

std::vector<Path> GoldenFiles::prune() {
    std::vector<Path> removed;
    std::erase_if(orphans_, [&](const Path& orphan) {
        if (!hasSignature(stemOfFile(orphan.string()).value())) return false;
        removed.push_back(orphan);
        return true;
    });
    // They are sorted, so a picture goes before the file that shows that quadshot wrote it.
    for (const Path& file : removed) {
        if (std::error_code error; !std::filesystem::remove(file, error))
            throw EnvironmentError("cannot remove " + inQuotes(file.string()) + ": " + error.message());
    }
    return removed;
}

}  // namespace quadshot
