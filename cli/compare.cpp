#include <algorithm>
#include <iterator>
#include <memory>

#include "cli/backends.h"
#include "cli/suite_run.h"
#include "core/compare/case_comparer.h"
#include "core/compare/earlier_version.h"

namespace quadshot::cli {

ExitCode runCompare(const Options& options) {
    Diagnostics diagnostics(options.strict);
    Versions versions(openEarlierVersion(options.against, options.paths, diagnostics), options.assetRoot);
    versions.before.decodeImagesOnLoad();
    versions.now.decodeImagesOnLoad();
    const ComparedSuite compared = ComparedSuite::find(options.paths, options.flags, versions, options.timeLimit());

    const BackendRegistry backends =
        availableBackends(workerCount(compared.suite, options) == 1 ? CoreUse::Exclusive : CoreUse::Shared);
    // Each worker opens its own, once it has something to draw.
    std::unique_ptr<Backend> backend;
    std::string openedAs;
    const auto backendFor = [&](const LoadedScene& scene) -> Backend& {
        const std::string wanted = scene.settings.backend.value_or("auto");
        if (wanted != openedAs) backend.reset();
        if (!backend) backend = backends.open(wanted);
        openedAs = wanted;
        return *backend;
    };
    CaseComparer comparer(compared, versions,
                          {.failOn = options.failsOnPixels ? FailOn::Pixels : FailOn::DrawCalls,
                           .tolerance = options.golden,
                           .strict = options.strict,
                           .takesShortCuts = options.takesShortCuts,
                           .coverage = options.coverage,
                           .backendFor = backendFor});

    SuiteResult results = runCases("compare", compared.suite, options, versions.now,
                                   [&](const Case& which) { return comparer.compare(which); });
    results.against = options.against;
    results.accept.clear();
    std::ranges::move(diagnostics.takeNew(), std::back_inserter(results.warnings));
    // A worker that crashed or ran out of time gave no answer.
    for (CaseResult& result : results.cases) {
        if (!result.comparison) result.comparison = Comparison{Change::Changed};
    }
    return publish(results, options);
}

}  // namespace quadshot::cli
