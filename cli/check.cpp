#include "cli/suite_run.h"
#include "core/base/text.h"
#include "core/check/baseline.h"
#include "core/check/budget_check.h"
#include "core/platform/disk.h"
#include "core/platform/output_file.h"

namespace quadshot::cli {

ExitCode runCheck(const Options& options) {
    if (options.update && options.baseline.empty())
        throw InputError("--update rewrites a baseline, so it needs --baseline FILE");
    if (options.update && options.shard.count > 1)
        throw InputError("shards would overwrite each other's baseline; run --update without --shard");
    const bool hasBaseline = !options.baseline.empty() && std::filesystem::exists(options.baseline);
    if (!options.baseline.empty() && !hasBaseline && !options.update)
        throw InputError("no baseline " + inQuotes(options.baseline) +
                         "; to make it: " + acceptCommand("check", options.paths, options));
    Baseline baseline = hasBaseline ? Baseline(readFile(options.baseline)) : Baseline();

    Loader loader(options.assetRoot, options.files);
    Suite suite = Suite::find(options.paths, options.flags, loader, options.timeLimit());
    if (!options.baseline.empty()) refuseSharedKeys(suite);
    SuiteResult results =
        runSuite("check", suite, options, loader, [&](LoadedScene& scene, const Case& which, CaseResult& result) {
            checkBudgets(scene, which,
                         {baseline.find(which.key), options.update, acceptCommand("check", {&which.file, 1}, options)},
                         result);
        });

    if (options.update && !suite.cases.empty()) {
        const std::string before = hasBaseline ? baseline.text() : "";
        if (!options.flags.size) baseline.dropRemoved(suite);
        for (std::size_t i = 0; i < suite.cases.size(); ++i) {
            Json record = std::exchange(results.cases[i].record, {});
            if (results.cases[i].verdict < Verdict::Errored) baseline.set(suite.cases[i].key, std::move(record));
        }
        if (const std::string after = baseline.text(); after != before) writeFileAtomically(options.baseline, after);
    }
    return publish(results, options);
}

}  // namespace quadshot::cli
