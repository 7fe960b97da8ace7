#include "core/check/suite_baseline.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/check/baseline_base.h"
#include "core/check/scene_locator.h"
#include "core/check/scene_search.h"
#include "core/platform/portable_name.h"

namespace quadshot {

SuiteBaseline::SuiteBaseline(Baseline baseline, Path file, Suite& suite, Loader& loader)
    : baseline_(std::move(baseline)), file_(std::move(file)) {
    if (const std::optional<Path> base = findBaseFolder(baseline_, file_, suite, loader)) {
        defaultBase_ = *base;
        baseline_.base = base->lexically_relative(loader.files().entryPath(file_).parent_path()).string();
    }
    for (const auto& [folder, config] : suite.folders) bases_.insert(baseOf(*config));
    for (const Case& each : suite.cases) {
        if (each.config) bases_.insert(baseOf(*each.config));
    }
    refuseSharedNames(suite);
    mendLossyNames(suite);
    followMovedScenes(suite, loader);
    removeOrphans(suite, loader);
    missesWholeSuite_ = !suite.folders.empty() &&
                        std::ranges::none_of(suite.cases, [&](const Case& each) { return find(each) != nullptr; });
}

std::string SuiteBaseline::nameOf(const Case& which) const {
    return which.config ? entryNameOf(which, baseOf(*which.config)) : portableName(which.key);
}

const Json* SuiteBaseline::find(const Case& which) const {
    const auto found = baseline_.entries.find(nameOf(which));
    return found == baseline_.entries.end() ? nullptr : &found->second;
}

void SuiteBaseline::refuseSharedNames(Suite& suite) const {
    std::map<std::string, Case*> owners;
    for (Case& each : suite.cases) {
        const auto [owner, isNew] = owners.try_emplace(nameOf(each), &each);
        if (isNew) continue;
        const std::string message =
            owner->second->name + " and " + each.name + " map to one entry of the baseline; give each project its own";
        for (Case* conflicting : {owner->second, &each})
            conflicting->error = {Severity::Error, {conflicting->file.string()}, message};
    }
}

/// A name may have U+FFFD for bytes that are not UTF-8. Of the scenes that such a name fits, the last one counts.
void SuiteBaseline::mendLossyNames(const Suite& suite) {
    for (auto each = suite.cases.rbegin(); each != suite.cases.rend(); ++each) {
        if (!each->config || find(*each) != nullptr || validUtf8(each->key) == each->key) continue;
        const Path scene = (each->config->base / each->key).lexically_normal();
        auto lossy = baseline_.entries.extract(
            portableName(validUtf8(scene.lexically_relative(baseOf(*each->config)).string())));
        if (lossy) set(*each, std::move(lossy.mapped()));
    }
}

void SuiteBaseline::followMovedScenes(const Suite& suite, Loader& loader) {
    std::map<std::string, std::string> identities;
    for (const Case& each : suite.cases) identities[nameOf(each)] = each.identity;
    SceneLocator locator(suite, loader);
    const auto newNameOf = [&](const std::string& name, const std::string& uuid) -> std::optional<std::string> {
        if (uuid.empty() || identities[name] == uuid) return std::nullopt;
        for (const Path& base : bases_) {
            const auto scene = locator.findMoved(uuid, (base / withoutVariantSuffix(name)).lexically_normal());
            const auto config = scene ? findConfig(*scene, loader) : nullptr;
            if (config)
                return portableName(scene->lexically_relative(baseOf(*config)).string()).append(variantSuffixOf(name));
        }
        return std::nullopt;
    };

    std::map<std::string, std::string> formerNames;
    for (const auto& [name, entry] : baseline_.entries) {
        const std::optional<std::string> newName = newNameOf(name, entry["uuid"].text());
        if (!newName) continue;
        const auto there = baseline_.entries.find(*newName);
        if (there == baseline_.entries.end() || there->second["uuid"].text() != entry["uuid"].text())
            formerNames.try_emplace(*newName, name);
    }
    // All leave before any arrives, as two scenes may have swapped names.
    std::map<std::string, Json> moved;
    for (const auto& [name, formerName] : formerNames)
        moved[name] = std::move(baseline_.entries.extract(formerName).mapped());
    for (auto& [name, entry] : moved) {
        if (baseline_.entries.contains(name) && !suite.folders.empty()) orphans_.push_back(name);
        baseline_.entries[name] = std::move(entry);
    }
}

void SuiteBaseline::removeOrphans(const Suite& suite, const Loader& loader) {
    std::set<std::string> claimed;
    std::set<std::string> claimedAtAnySize;
    std::map<std::string, const Case*> scenes;
    for (const Case& each : suite.cases) {
        if (!each.config) return;  // Its name is then unknown.
        claimed.insert(nameOf(each));
        scenes.try_emplace(withoutVariantSuffix(nameOf(each)), &each);
        // With --size, or for a scene that cannot be read, the run does not know all of its sizes.
        if (!each.error && !suite.isAtOneSize) continue;
        claimedAtAnySize.insert(withoutVariantSuffix(nameOf(each)));
        claimedAtAnySize.insert(nameOf(each));  // What looks like a size may be part of the file's name.
    }
    FolderSet searched;
    for (const auto& [folder, config] : suite.folders) searched.insert(portableName(folder.string()));

    const auto isOrphan = [&](const std::string& name) {
        if (claimed.contains(name) || claimedAtAnySize.contains(withoutVariantSuffix(name))) return false;
        const auto scene = scenes.find(withoutVariantSuffix(name));
        if (scene != scenes.end() && scene->second->leavesOut(variantSuffixOf(name))) return false;
        bool isInScope = false;
        for (const Path& base : bases_) {
            const bool wasSearched = searched.holds(portableName((base / name).lexically_normal().string()));
            if (!wasSearched && namesFile(name, base, file_, loader)) return false;
            isInScope = isInScope || wasSearched;
        }
        return isInScope;
    };
    std::erase_if(baseline_.entries, [&](const auto& entry) {
        if (!isOrphan(entry.first)) return false;
        orphans_.push_back(entry.first);
        return true;
    });
}

}  // namespace quadshot
