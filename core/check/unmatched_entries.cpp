#include "core/check/unmatched_entries.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/check/scene_search.h"

namespace quadshot {
namespace {

/// The patterns of one quadshot.json that have fitted no scene so far.
class UnmatchedPatterns {
public:
    explicit UnmatchedPatterns(const Config& config) : config_(config) {
        for (std::size_t i = 0; i < config.matches.size(); ++i) left_.insert(left_.end(), i);
    }

    void strikeOut(const Path& scene) {
        for (const std::size_t match : config_.matchesFitting(scene)) left_.erase(match);
    }

    /// Scenes outside the run are known by their names alone, so that a short run reads none of them.
    void lookBeyond(const Suite& suite, Loader& loader) {
        const auto consider = [&](const Path& file) {
            const bool wasPassedOver = suite.searched.holds(file) && !config_.excludes(file);
            if (!wasPassedOver && findConfig(file, loader).get() == &config_) strikeOut(file);
        };
        Path searched;
        for (const Path& place : placesLeft()) {
            if (!searched.empty() && isInside(place, searched)) continue;
            searched = place;
            try {
                if (!loader.assets().isInsideRoot(place)) {
                    unsearchable_.insert(place);
                } else if (loader.files().isFolder(place)) {
                    forEachSceneFile(place, loader, consider);
                } else if (loader.files().exists(place) && loader.findImporter(place) != nullptr) {
                    consider(place);
                }
            } catch (const InputError&) {
                unsearchable_.insert(place);
            }
        }
    }

    std::vector<Diagnostic> warnings(bool strict) const {
        std::vector<Diagnostic> all;
        for (const std::size_t index : left_) {
            const Config::Match& match = config_.matches[index];
            if (unsearchable_.holds(placeOf(match))) continue;
            WarningLevels levels = config_.entries[match.entry].warnings;
            levels.insert(config_.defaults.warnings.begin(), config_.defaults.warnings.end());
            Diagnostics diagnostics(strict);
            diagnostics.setLevels(std::move(levels));
            diagnostics.warn(Warning::UnmatchedEntry, match.writtenAt,
                             inQuotes(match.glob) + " matches no scene, so it sets nothing");
            std::ranges::move(diagnostics.takeNew(), std::back_inserter(all));
        }
        return all;
    }

private:
    /// The file or folder that holds all that the pattern can fit.
    Path placeOf(const Config::Match& match) const {
        Path place = config_.folder;
        for (const Path& step : Path(match.glob).relative_path()) {
            if (step.string().find_first_of("*?") != std::string::npos || step == "." || step == "..") break;
            place /= step;
        }
        return place;
    }

    /// In order, so that a folder comes just before what lies in it.
    std::set<Path> placesLeft() const {
        std::set<Path> places;
        for (const std::size_t index : left_) places.insert(placeOf(config_.matches[index]));
        return places;
    }

    const Config& config_;
    std::set<std::size_t> left_;
    /// Nothing can be said about a place that may not, or cannot, be searched.
    FolderSet unsearchable_;
};

}  // namespace

std::vector<Diagnostic> findUnmatchedEntries(const Suite& suite, Loader& loader, bool strict) {
    std::map<Path, UnmatchedPatterns> byFolder;
    for (const auto& [folder, config] : suite.folders) {
        if (config->isWritten) byFolder.try_emplace(config->folder, *config);
    }
    for (const Case& each : suite.cases) {
        if (each.config && each.config->isWritten)
            byFolder.try_emplace(each.config->folder, *each.config).first->second.strikeOut(each.entryPath);
    }
    std::vector<Diagnostic> warnings;
    for (auto& [folder, patterns] : byFolder) {
        patterns.lookBeyond(suite, loader);
        std::ranges::move(patterns.warnings(strict), std::back_inserter(warnings));
    }
    return warnings;
}

}  // namespace quadshot
