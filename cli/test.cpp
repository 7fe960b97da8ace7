#include <algorithm>

#include "cli/suite_run.h"
#include "core/check/golden_test.h"
#include "core/check/scene_references.h"

namespace quadshot::cli {

ExitCode runTest(const Options& options) {
    Loader loader(options.assetRoot);
    loader.decodeImagesOnLoad();
    Suite suite = Suite::find(options.paths, options.flags, loader, options.timeLimit());
    GoldenFiles goldens(suite, options.goldenDir, options.assetRoot, loader);
    // A run that picks its own frames or size does not make all of a scene's goldens.
    const bool isNarrowed = options.flags.frames || options.flags.namesScreen();
    if (options.prune && (options.shard.count > 1 || isNarrowed || goldens.isPartial() || suite.cases.empty())) {
        throw InputError(
            "--prune needs a whole run: a folder with all the scenes that have goldens, and no --shard, --frame, "
            "--frames, --device or --size");
    }

    BackendChooser backends = backendsForWorkers(suite, options);
    SuiteResult results =
        runSuite("test", suite, options, loader, [&](LoadedScene& scene, const Case& which, CaseResult& result) {
            followReferences(scene, loader);
            testAgainstGoldens(scene, which, goldens, backends,
                               {options.update, options.golden, acceptCommand("test", {&which.file, 1}, options)},
                               result);
        });

    if (options.prune) std::ranges::copy(goldens.prune(), std::back_inserter(results.pruned));
    if (!isNarrowed) std::ranges::copy(goldens.orphans(), std::back_inserter(results.orphans));
    return publish(results, options);
}

}  // namespace quadshot::cli
