#include <algorithm>
#include <iterator>

#include "cli/open_scene.h"
#include "cli/suite_run.h"
#include "core/compare/case_comparer.h"
#include "core/compare/earlier_version.h"
#include "core/compare/project_references.h"
#include "core/compare/settings_changes.h"

namespace quadshot::cli {

ExitCode runCompare(const Options& options) {
    Diagnostics diagnostics(options.strict);
    const std::string against = options.against.empty() ? nameDefaultBranch(options.paths) : options.against;
    Versions versions(openEarlierVersion(against, options.paths, diagnostics), options.assetRoot);
    for (Loader* loader : {&versions.before, &versions.now}) loader->decodeImagesOnLoad();
    const ComparedSuite compared = ComparedSuite::find(options.paths, options.flags, versions, options.timeLimit());

    BackendChooser backends = backendsForWorkers(compared.suite, options);
    const auto backendFor = [&](const LoadedScene& scene) -> Backend& {
        return backends.namedOrCpu(scene.settings.backend);
    };
    CaseComparer comparer(compared, versions,
                          {.failOn = options.failsOnPixels ? FailOn::Pixels : FailOn::DrawCalls,
                           .slack = options.slack,
                           .tolerance = options.golden,
                           .strict = options.strict,
                           .takesShortCuts = options.takesShortCuts,
                           .coverage = options.coverage,
                           .makesFilms = options.json || !options.html.empty() || !options.results.empty(),
                           .backendFor = backendFor});

    SuiteResult results = runCases("compare", compared.suite, options, versions.now,
                                   [&](const Case& which) { return comparer.compare(which); });
    results.against = against;
    results.accept.clear();
    results.settingsChanges = describeSettingsChanges(compared.settingsFolders, versions);
    std::ranges::move(diagnostics.takeNew(), std::back_inserter(results.warnings));
    // A worker that crashed or ran out of time gave no answer.
    for (CaseResult& result : results.cases) {
        if (!result.comparison) result.comparison = CaseComparison{Change::Changed};
    }
    failOnNewlyBrokenInProjects(compared.suite, versions.before, versions.now, results);
    if (options.onlyReports) {
        for (CaseResult& result : results.cases) result.waiveFailure();
        for (Diagnostic& warning : results.warnings) {
            if (warning.kind == Warning::BrokenReference) warning.severity = Severity::Warning;
        }
    }
    return publish(results, options);
}

}  // namespace quadshot::cli
