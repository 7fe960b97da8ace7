#include "core/compare/project_references.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/check/scene_references.h"
#include "core/import/references.h"

namespace quadshot {
namespace {

/// It is null if the scene lies in no project, which its own case tells.
std::unique_ptr<ReferenceGraph> openGraph(const Path& scene, Loader& loader) {
    try {
        return referencesAround(scene, loader);
    } catch (const InputError&) {
        return nullptr;
    }
}

class ProjectComparer {
public:
    ProjectComparer(const Suite& suite, Loader& before, Loader& now, SuiteResult& results)
        : suite_(suite), before_(before), now_(now), results_(results) {
        for (CaseResult& result : results.cases) resultsByName_[result.name] = &result;
        for (const Case& each : suite.cases) casesByFile_.try_emplace(each.entryPath, &each);
    }

    void run() {
        std::map<Path, const Case*> projects;
        for (const auto& [file, which] : casesByFile_) {
            const std::unique_ptr<ReferenceGraph> graph = openGraph(which->file, now_);
            if (!graph) continue;
            projects.try_emplace(graph->folder(), which);
            checkScene(*which, *graph);
        }
        for (const auto& [folder, which] : projects) checkOthers(*which);
    }

private:
    void checkScene(const Case& which, ReferenceGraph& graph) {
        const auto found = resultsByName_.find(which.name);
        for (const Path& file : graph.reachedFrom(which.file)) {
            const Path entry = now_.files().entryPath(file);
            reached_.insert(entry);
            if (found == resultsByName_.end() || (entry != which.entryPath && casesByFile_.contains(entry))) continue;
            CaseResult& result = *found->second;
            // A scene that cannot be read has said so.
            if (result.verdict >= Verdict::Errored) continue;
            for (const BrokenReference& reference : newlyBrokenIn(file, graph, which)) {
                failOnNewlyBroken(reference, result);
                if (result.comparison && result.comparison->change == Change::Unchanged)
                    result.comparison->change = Change::Changed;
            }
        }
    }

    void checkOthers(const Case& member) {
        if (results_.shard.index != 1) return;
        const std::unique_ptr<ReferenceGraph> graph = openGraph(member.file, now_);
        for (const Path& file : graph->otherHolders()) {
            const Path entry = now_.files().entryPath(file);
            const auto holdsIt = [&](const auto& searched) { return isInside(entry, searched.first); };
            if (!reached_.insert(entry).second || std::ranges::none_of(suite_.folders, holdsIt) ||
                (member.config && member.config->excludes(entry)))
                continue;
            for (const BrokenReference& reference : newlyBrokenIn(file, *graph, member))
                results_.warnings.push_back({Severity::Error, reference.location,
                                             "a reference newly broke: " + reference.message,
                                             Warning::BrokenReference});
        }
    }

    /// The earlier version is read only for a file that has a broken reference now.
    std::vector<BrokenReference> newlyBrokenIn(const Path& file, ReferenceGraph& graph, const Case& user) {
        const std::shared_ptr<const FileReferences> references = graph.referencesOf(file);
        std::vector<BrokenReference> broken = references->broken;
        if (broken.empty()) return broken;
        const std::unique_ptr<ReferenceGraph> earlier = openGraph(user.file, before_);
        if (!earlier) return broken;
        const CaseResult* own = resultOf(file);
        for (const Path& old : {file, earlier->fileWith(references->identity),
                                Path(own != nullptr && own->comparison ? own->comparison->renamedFrom : "")}) {
            if (old.empty()) continue;
            const std::shared_ptr<const FileReferences> known = earlier->referencesOf(old);
            std::erase_if(broken, [&](const BrokenReference& reference) {
                return std::ranges::binary_search(known->broken, reference.cause, {}, &BrokenReference::cause);
            });
        }
        return broken;
    }

    const CaseResult* resultOf(const Path& file) const {
        const auto which = casesByFile_.find(now_.files().entryPath(file));
        if (which == casesByFile_.end()) return nullptr;
        const auto found = resultsByName_.find(which->second->name);
        return found != resultsByName_.end() ? found->second : nullptr;
    }

    const Suite& suite_;
    Loader& before_;
    Loader& now_;
    SuiteResult& results_;
    std::map<std::string, CaseResult*> resultsByName_;
    /// These are the first case of each scene, by its entry path.
    std::map<Path, const Case*> casesByFile_;
    std::set<Path> reached_;
};

}  // namespace

void failOnNewlyBrokenInProjects(const Suite& suite, Loader& before, Loader& now, SuiteResult& results) {
    ProjectComparer(suite, before, now, results).run();
}

}  // namespace quadshot
