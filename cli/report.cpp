#include "cli/console.h"
#include "cli/suite_run.h"
#include "core/check/results_json.h"
#include "core/platform/disk.h"

namespace quadshot::cli {

ExitCode runReport(const Options& options) {
    std::vector<std::pair<std::string, SuiteResult>> shards;
    std::vector<CaseResult> lost;
    for (const Path& file : options.paths) {
        try {
            shards.emplace_back(file, readSuiteResult(readFile(file)));
        } catch (const InputError& error) {
            // A shard that ended early wrote nothing. The reports are still written, and say so.
            printDiagnostic(error.diagnostic());
            lost.push_back({file.string(), file.string()});
            lost.back().add(Verdict::Errored,
                            {"these results cannot be read; the shard may have ended early", {file.string()}});
        }
    }
    SuiteResult whole = shards.empty() ? SuiteResult{.command = "report"} : joinShards(std::move(shards));
    whole.cases.insert(whole.cases.end(), lost.begin(), lost.end());
    return publish(whole, options);
}

}  // namespace quadshot::cli
