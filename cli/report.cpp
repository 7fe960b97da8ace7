#include "cli/suite_run.h"
#include "core/check/results_json.h"
#include "core/platform/disk.h"

namespace quadshot::cli {

ExitCode runReport(const Options& options) {
    std::vector<std::pair<std::string, SuiteResult>> shards;
    shards.reserve(options.paths.size());
    for (const Path& file : options.paths) shards.emplace_back(file, readSuiteResult(readFile(file)));
    return publish(joinShards(std::move(shards)), options);
}

}  // namespace quadshot::cli
