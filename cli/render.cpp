#include <optional>

#include <fmt/format.h>

#include "cli/backends.h"
#include "cli/command_files.h"
#include "cli/console.h"
#include "cli/frame_files.h"
#include "cli/open_scene.h"
#include "core/base/text.h"
#include "core/platform/heap.h"
#include "core/render/painter.h"
#include "core/render/texture_pixels.h"
#include "core/report/statistics_writer.h"

namespace quadshot::cli {
namespace {

/// Gives the back end's name, as far as it is known before the scene is loaded.
std::optional<std::string> backendNameFor(const Options& options, Loader& loader) {
    Diagnostics discarded;
    Settings settings = options.flags;
    settings.fillFrom(
        loader.configFor(options.paths[0], discarded)->settingsFor(loader.files().entryPath(options.paths[0])));
    return settings.backend;
}

std::string summarize(const FrameFiles& files, const FrameNumbers& frames, const LoadedScene& loaded,
                      const Statistics& worst) {
    const SceneDescription& scene = loaded.description;
    const Size size = scene.size;
    const Path path = files.pathOf(frames[0]);
    const std::string where =
        path == "-" ? "standard output"
                    : printable(path.string()) + (frames.size() > 1 && files.hasFilePerFrame() ? " and on" : "");
    const std::string cost =
        fmt::format("{}{}, {} vertices", counted(worst.drawCalls, "draw call"),
                    scene.platform.empty() ? "" : " on " + std::string(scene.platform), worst.vertices);
    const std::string settled = loaded.isSettled ? fmt::format(", settled at frame {}", frames[0]) : "";
    if (frames.size() == 1) return fmt::format("{}: {} x {}, {}{}\n", where, size.width, size.height, cost, settled);
    return fmt::format("{}: {} frames of {} x {}, at most {} (frame {})\n", where, frames.size(), size.width,
                       size.height, cost, worst.frame);
}

/// Estimates the least memory that it takes to build and draw the scene.
std::size_t bytesToRender(const SceneDescription& scene) {
    constexpr std::size_t bytesPerNode = 600;
    // The picture has four, and the encoder makes a copy with three.
    constexpr std::size_t bytesPerPixel = 7;
    return scene.nodeCount * bytesPerNode + scene.size.area() * bytesPerPixel;
}

}  // namespace

ExitCode runRender(const Options& options) {
    auto& loader = keptUntilExit<Loader>(options.assetRoot, options.files);
    loader.decodeImagesOnLoad();
    BackendChooser backends(availableBackends(CoreUse::Exclusive));
    const std::optional<std::string> backendName = backendNameFor(options, loader);
    backends.startEarly(backendName);
    std::future<void> prefaulting;
    loader.beforeBuilding = [&](const SceneDescription& scene) { prefaulting = prefaultHeap(bytesToRender(scene)); };
    auto& scene = keptUntilExit<OpenScene>(options.paths[0], options, loader);
    const FrameNumbers frames = scene->frames();
    FrameFiles files(options.output, frames, scene->description.size, scene->description.playback.fps);
    makeTexturePixels(scene.advanceTo(frames[0]).list);

    Backend& backend = backends.choose({backendName});
    Painter painter(backend, options.takesShortCuts);
    std::optional<StatisticsWriter> document;
    if (!options.stats.empty()) document.emplace(options.stats, *scene);
    FrameCounter counter(options.takesShortCuts);
    std::optional<Statistics> worst;
    Progress progress("frames", frames.size());
    for (const int number : frames) {
        const Frame& frame = scene.advanceTo(number);
        Stopwatch watch;
        const Statistics statistics = counter.count(frame);
        const double countTime = watch.lap();
        const auto image = options.view == PictureView::Color
                               ? painter.paint(frame.list, number == frames.back())
                               : std::make_shared<Image>(paintView(frame.list, options.view, backend));
        const double paintTime = watch.lap();
        scene.warnIfBlank(options.view == PictureView::Color ? image.get() : nullptr);
        refuseOutputLinkOutOfRoot(files.pathOf(number), options);
        files.add(number, image);
        if (document)
            document->add(statistics,
                          scene.timings({{"count", countTime}, {"paint", paintTime}, {"write", watch.lap()}}));
        if (!worst || statistics.drawCalls > worst->drawCalls) worst = statistics;
        progress.advance();
    }
    files.finish();
    if (document) document->finish();
    if (options.stats != "-") printSummary(options.output, summarize(files, frames, *scene, worst.value()));
    return ExitCode::Done;
}

}  // namespace quadshot::cli
