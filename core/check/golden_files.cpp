#include "core/check/golden_files.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/check/scene_search.h"
#include "core/platform/disk.h"

namespace quadshot {
namespace {

constexpr std::string_view pictureEnding = ".png";
constexpr std::string_view statisticsEnding = ".stats.json";

std::string frameSuffix(int frame) {
    return frame == 0 ? "" : fmt::format(".f{:04}", frame);
}

/// Gives the stem of frame 0, and the frame.
std::pair<std::string, int> splitOffFrame(const std::string& stem) {
    const std::size_t start = stem.rfind(".f");
    if (start == std::string::npos) return {stem, 0};
    const int frame = parseInteger(std::string_view(stem).substr(start + 2)).value_or(0);
    return stem.substr(start) == frameSuffix(frame) ? std::pair(stem.substr(0, start), frame) : std::pair(stem, 0);
}

bool makesFrame(const Case& which, int frame) {
    return std::ranges::binary_search(*which.goldenFrames, frame);
}

/// Gives nothing for a file that is no golden.
std::optional<std::string> stemOfFile(const std::string& file) {
    for (const std::string_view ending : {pictureEnding, statisticsEnding}) {
        if (file.ends_with(ending)) return file.substr(0, file.size() - ending.size());
    }
    return std::nullopt;
}

/// Gives an empty text if the statistics file lacks the key, or cannot be read.
std::string recordedText(const std::string& stem, std::string_view key) {
    const Path file = stem + std::string(statisticsEnding);
    try {
        Diagnostics discarded;
        return Disk().exists(file) ? parseJson(readFile(file), discarded)[key].text() : "";
    } catch (const InputError&) {
        return "";
    }
}

void removeGoldenFile(const Path& file) {
    std::error_code error;
    std::filesystem::remove(file, error);
    if (error) throw EnvironmentError("cannot remove " + inQuotes(file.string()) + ": " + error.message());
}

}  // namespace

std::string GoldenPaths::renderer() const {
    return recordedText(stemOfFile(statistics.string()).value(), "renderer");
}

GoldenFiles::GoldenFiles(Suite& suite, std::optional<Path> goldenDir, const std::optional<Path>& root, Loader& loader)
    : goldenDir_(std::move(goldenDir)) {
    if (root) bounds_.push_back(Disk().realPath(*root));
    // The folder is taken as it was typed, as a pull request may have turned that folder into a link.
    if (root && goldenDir_)
        bounds_.push_back((std::filesystem::absolute(*goldenDir_) / "").lexically_normal().parent_path());
    keepCapitalsApart(suite);
    for (Case& each : suite.cases) claim(each);
    for (const auto& [stem, owner] : claims_) {
        Case* other = makesFrame(*owner, 0) ? laterFrameClaiming(stem) : nullptr;
        if (other != nullptr) refuseSharing(*other, *owner, stem);
    }
    survey(suite, loader);
}

std::string GoldenFiles::stemOf(const Case& which, int frame) const {
    const std::string stem = (folderOf(*which.config) / which.key).string();
    const auto respelled = respelled_.find(stem);
    return (respelled != respelled_.end() ? respelled->second : stem) + frameSuffix(frame);
}

void GoldenFiles::keepCapitalsApart(Suite& suite) {
    std::map<std::string, std::map<std::string, Case*>> byFoldedStem;
    for (Case& each : suite.cases) {
        if (each.config) byFoldedStem[lowerCase(stemOf(each, 0))].try_emplace(stemOf(each, 0), &each);
    }
    for (const auto& [folded, twins] : byFoldedStem) {
        if (twins.size() == 1) continue;
        for (const auto& [stem, which] : twins) {
            std::string spelled = withoutVariantSuffix(stem);
            const std::size_t suffixStart = spelled.size();
            for (std::size_t at = 0; at < stem.size(); ++at) {
                const auto other =
                    std::ranges::find_if(twins, [at, c = stem[at]](const auto& twin) { return twin.first[at] != c; });
                if (at >= suffixStart) {
                    const bool isEscaped = other != twins.end() && stem[at] != folded[at];
                    spelled +=
                        isEscaped ? fmt::format("%{:02X}", static_cast<int>(stem[at])) : std::string(1, stem[at]);
                } else if (other != twins.end()) {
                    // A scene may be tested alone, so the name of its golden cannot depend on another scene.
                    which->error = {
                        Severity::Error,
                        {which->file.string()},
                        "its golden and that of " + other->second->name +
                            " differ only in case, so Windows and macOS take them for one file; rename one"};
                }
            }
            if (spelled != stem) respelled_[stem] = spelled;
        }
    }
}

void GoldenFiles::followRespelled(const std::map<Path, std::string>& stems) {
    std::map<std::string, std::set<std::string>> spellings;
    for (const auto& [file, stem] : stems) spellings[lowerCase(stem)].insert(stem);
    for (const auto& [file, stem] : stems) {
        const auto [first, frame] = splitOffFrame(stem);
        const auto respelled = respelled_.find(first);
        // With only one spelling on the disk, the file may be that of the other case.
        if (respelled == respelled_.end() || spellings[lowerCase(stem)].size() == 1) continue;
        const std::string newStem = respelled->second + frameSuffix(frame);
        if (!spellings.contains(lowerCase(newStem))) formerStems_.try_emplace(newStem, stem);
    }
}

GoldenPaths GoldenFiles::pathsAt(const std::string& stem) const {
    const std::string shown = Disk().fromWorkingFolder(stem);
    GoldenPaths paths{shown + std::string(pictureEnding), shown + std::string(statisticsEnding)};
    if (!mayUse(paths.picture) || !mayUse(paths.statistics))
        throw InputError(
            "its golden resolves to a file outside --asset-root; to keep goldens there, name their folder with "
            "--golden");
    return paths;
}

GoldenPaths GoldenFiles::pathsOf(const Case& which, int frame) const {
    return pathsAt(stemOf(which, frame));
}

std::optional<GoldenPaths> GoldenFiles::formerPathsOf(const Case& which, int frame) const {
    const auto former = formerStems_.find(stemOf(which, frame));
    return former != formerStems_.end() ? std::optional(pathsAt(former->second)) : std::nullopt;
}

void GoldenFiles::removeFormer(const Case& which, int frame) const {
    const auto former = formerStems_.find(stemOf(which, frame));
    if (former == formerStems_.end() || isClaimed(former->second)) return;
    const GoldenPaths paths = pathsAt(former->second);
    removeGoldenFile(paths.picture);
    removeGoldenFile(paths.statistics);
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
    const std::string stem = stemOf(which, 0);
    scenes_.try_emplace(withoutVariantSuffix(stem), &which);
    if (which.error) unknownClaims_.insert(stem);
    const auto [entry, isNew] = claims_.try_emplace(stem, &which);
    if (!isNew) refuseSharing(*entry->second, which, stem);
}

void GoldenFiles::refuseSharing(Case& one, Case& other, const std::string& stem) const {
    const std::string message = fmt::format("{} and {} map to one golden, {}{}", one.name, other.name,
                                            Disk().fromWorkingFolder(stem).string(), pictureEnding);
    for (Case* conflicting : {&one, &other})
        conflicting->error = {Severity::Error, {conflicting->file.string()}, message};
}

Case* GoldenFiles::laterFrameClaiming(const std::string& stem) const {
    const auto [first, frame] = splitOffFrame(stem);
    const auto owner = claims_.find(first);
    return frame != 0 && owner != claims_.end() && makesFrame(*owner->second, frame) ? owner->second : nullptr;
}

bool GoldenFiles::isClaimed(const std::string& stem) const {
    const auto owner = claims_.find(stem);
    if (owner != claims_.end() && (owner->second->error || makesFrame(*owner->second, 0))) return true;
    const std::string first = splitOffFrame(stem).first;
    const auto scene = scenes_.find(withoutVariantSuffix(first));
    if (scene != scenes_.end() && scene->second->leavesOut(variantSuffixOf(first))) return true;
    return laterFrameClaiming(stem) != nullptr || unknownClaims_.contains(first) ||
           unknownClaims_.contains(withoutVariantSuffix(first));
}

void GoldenFiles::followMovedScene(const std::string& stem, const Config& config, SceneLocator& locator,
                                   Loader& loader) {
    const auto identityIn = [&](const std::string& golden) {
        return mayUse(golden + std::string(statisticsEnding)) ? recordedText(golden, identityKey) : "";
    };
    const std::string unsized = withoutVariantSuffix(splitOffFrame(stem).first);
    const Path formerFile = config.base / Path(unsized).lexically_relative(folderOf(config));
    if (loader.findImporter(formerFile) == nullptr) return;
    const std::string identity = identityIn(stem);
    const std::optional<Path> scene = locator.findMoved(identity, formerFile);
    const std::shared_ptr<const Config> there = scene ? findConfig(*scene, loader) : nullptr;
    if (!there) return;
    const std::string newStem =
        (folderOf(*there) / scene->lexically_relative(there->base)).string() + stem.substr(unsized.size());
    if (identityIn(newStem) != identity) formerStems_.try_emplace(newStem, stem);
}

void GoldenFiles::survey(const Suite& suite, Loader& loader) {
    std::map<std::pair<Path, Path>, const Config*> configs;
    bool hasUnreadConfig = false;
    for (const Case& each : suite.cases) {
        hasUnreadConfig = hasUnreadConfig || !each.config;
        if (each.config) configs.try_emplace({folderOf(*each.config), each.config->base}, each.config.get());
    }
    for (const auto& [folder, config] : suite.folders)
        configs.try_emplace({folderOf(*config), config->base}, config.get());

    FolderSet scope;
    SceneLocator locator(suite, loader);
    std::map<Path, std::string> stems;
    for (const auto& [folders, config] : configs) {
        const auto& [goldens, base] = folders;
        if (suite.searched.holds(base)) scope.insert(goldens);
        for (auto inner = suite.folders.lower_bound(base); inner != suite.folders.end() && isInside(inner->first, base);
             ++inner)
            scope.insert(Disk().realPath(goldens / inner->first.lexically_relative(base)));
        if (!mayUse(goldens)) continue;
        std::error_code absent;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(goldens, absent)) {
            const std::optional<std::string> stem = stemOfFile(entry.path().string());
            if (!stem || entry.is_directory(absent)) continue;
            stems.emplace(entry.path(), *stem);
            if (entry.path().string().ends_with(statisticsEnding)) followMovedScene(*stem, *config, locator, loader);
        }
    }

    followRespelled(stems);
    std::map<std::string, std::string> newStems;
    for (const auto& [newStem, formerStem] : formerStems_) newStems[formerStem] = newStem;
    for (const auto& [file, stem] : stems) {
        const auto moved = newStems.find(stem);
        const std::string& rightful = moved != newStems.end() ? moved->second : stem;
        if (isClaimed(rightful)) continue;
        const bool isInScope = !hasUnreadConfig && scope.holds(rightful + std::string(pictureEnding));
        if (isInScope && !isClaimed(stem)) orphans_.push_back(Disk().fromWorkingFolder(file));
        isPartial_ = isPartial_ || !isInScope;
    }
    isPartial_ = isPartial_ || hasUnreadConfig || suite.folders.empty();
}

std::vector<Path> GoldenFiles::prune() {
    std::vector<Path> removed;
    std::erase_if(orphans_, [&](const Path& orphan) {
        if (recordedText(stemOfFile(orphan.string()).value(), signatureKey) != signature) return false;
        removed.push_back(orphan);
        return true;
    });
    // They are sorted, so a picture goes before the file that shows that quadshot wrote it.
    for (const Path& file : removed) removeGoldenFile(file);
    return removed;
}

}  // namespace quadshot
