#include "cli/suite_run.h"
#include "core/base/text.h"
#include "core/check/budget_check.h"
#include "core/check/scene_references.h"
#include "core/platform/disk.h"
#include "core/platform/folder_lock.h"
#include "core/platform/output_file.h"

namespace quadshot::cli {
namespace {

/// The file is read again, as another update may have changed it while the scenes ran.
void updateBaseline(const Path& file, Suite& suite, SuiteResult& results, Loader& loader) {
    const FolderLock lock(Disk().realPath(file).parent_path());
    const std::optional<Source> before = std::filesystem::exists(file) ? std::optional(readFile(file)) : std::nullopt;
    SuiteBaseline baseline(before ? Baseline(*before) : Baseline(), file, suite, loader);
    for (std::size_t i = 0; i < suite.cases.size(); ++i) {
        Json record = std::exchange(results.cases[i].record, {});
        if (results.cases[i].verdict < Verdict::Errored) baseline.set(suite.cases[i], std::move(record));
    }
    results.pruned = baseline.orphans();
    const std::string after = baseline.text();
    if (!before || after != Baseline(*before).text(before->file)) writeFileAtomically(file, after);
}

}  // namespace

ExitCode runCheck(const Options& options) {
    if (options.update && options.baseline.empty())
        throw InputError("--update rewrites a baseline, so it needs --baseline FILE");
    if (options.update && options.shard.count > 1)
        throw InputError("shards would overwrite each other's baseline; run --update without --shard");
    const bool hasBaseline = !options.baseline.empty() && std::filesystem::exists(options.baseline);
    if (!options.baseline.empty() && !hasBaseline && !options.update)
        throw InputError("no baseline " + inQuotes(options.baseline) +
                         "; to make it: " + acceptCommand("check", options.paths, options));
    Baseline stored = hasBaseline ? Baseline(readFile(options.baseline)) : Baseline();

    Loader loader(options.assetRoot, options.files);
    Suite suite = Suite::find(options.paths, options.flags, loader, options.timeLimit());
    std::optional<SuiteBaseline> baseline;
    if (!options.baseline.empty()) baseline.emplace(std::move(stored), options.baseline, suite, loader);
    SuiteResult results =
        runSuite("check", suite, options, loader, [&](LoadedScene& scene, const Case& which, CaseResult& result) {
            // Only a baseline can tell that a reference broke newly.
            if (baseline) followReferences(scene, loader);
            checkBudgets(scene, which,
                         {baseline ? &*baseline : nullptr, options.update,
                          acceptCommand("check", {&which.file, 1}, options), explainCommand(which, options)},
                         result);
        });

    if (options.update && !suite.cases.empty()) {
        updateBaseline(options.baseline, suite, results, loader);
    } else if (baseline) {
        results.orphans = baseline->orphans();
    }
    return publish(results, options);
}

}  // namespace quadshot::cli
