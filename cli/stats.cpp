#include "cli/console.h"
#include "cli/open_scene.h"
#include "core/report/statistics_writer.h"

namespace quadshot::cli {

ExitCode runStats(const Options& options) {
    Loader loader(options.assetRoot, options.files);
    auto& scene = keptUntilExit<OpenScene>(options.paths[0], options, loader);
    const FrameNumbers frames = scene->frames();
    scene.advanceTo(frames[0]);  // so that a scene that cannot be drawn prints nothing
    scene.warnIfBlank();

    std::optional<StatisticsWriter> document;
    if (options.json) {
        document.emplace("-", *scene);
    } else {
        print(statisticsHeading(*scene));
    }
    FrameCounter counter(options.takesShortCuts);
    for (const int number : frames) {
        const Frame& frame = scene.advanceTo(number);
        if (number != frames[0]) scene.warnIfBlank();
        const Stopwatch watch;
        const Statistics statistics = counter.count(frame);
        const Json timings = scene.timings({{"count", watch.seconds()}});
        if (document) {
            document->add(statistics, timings);
        } else {
            print(statisticsRow(statistics, timings));
        }
    }
    if (document) document->finish();
    return ExitCode::Done;
}

}  // namespace quadshot::cli
