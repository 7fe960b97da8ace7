#include "core/report/gallery.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/open_scene.h"
#include "cli/suite_run.h"
#include "core/analysis/blank_frame.h"
#include "core/analysis/other_platforms.h"
#include "core/base/text.h"
#include "core/check/frame_cost.h"
#include "core/check/scene_references.h"
#include "core/image/reduce.h"
#include "core/image/thumbnail.h"
#include "core/platform/output_file.h"
#include "core/render/painter.h"
#include "core/report/engine_frame.h"
#include "core/report/suite_reports.h"

namespace quadshot::cli {
namespace {

/// The more screens there are, the smaller their pictures, so that the page stays quick to open.
ThumbnailLimits thumbnailLimitsFor(std::size_t screens) {
    constexpr std::size_t bytesOfAll = 12'000'000;
    constexpr std::size_t manyScreens = 400;
    return {.longestSide = screens > manyScreens ? 700 : 1400,
            .bytes = std::clamp<std::size_t>(bytesOfAll / screens, 1'000, 200'000)};
}

std::string encodeSubject(const Image& frame, Color clearColor, ThumbnailLimits limits) {
    const PixelBox box = boxOfSubject(frame, clearColor);
    return box == PixelBox::of(frame.size()) ? encodeWithin(frame, limits) : encodeWithin(frame.cropped(box), limits);
}

void drawForGallery(LoadedScene& scene, int frameNumber, BackendChooser& backends, ThumbnailLimits limits,
                    const FileSystem& files, CaseResult& result) {
    const Frame& frame = scene.director.advanceTo(scene.frameOfGolden(frameNumber));
    Backend& backend = backends.namedOrCpu(scene.settings.backend);
    const Statistics statistics = FrameCounter().count(frame);
    const std::shared_ptr<const Image> image = Painter(backend, scene.director.takesShortCuts).paint(frame.list);
    warnIfBlank(scene, image.get());
    result.drawCalls = statistics.drawCalls;
    result.cost = summarizeCost(scene, statistics);
    if (const auto count = drawCallsWithoutDynamicAtlas(scene)) result.cost.set("drawCallsWithoutDynamicAtlas", *count);
    const std::optional<EngineFrame> engine = engineFrameOf(scene, *image, files);
    if (engine) result.cost.set("recorded", engine->toJson());
    Pictures& pictures = result.pictures.emplace_back(Pictures{.label = result.name});
    if (engine && engine->picture) {
        // Two pictures share the room of one, and stay whole so that they line up.
        limits.bytes /= 2;
        pictures.actual = encodeWithin(*image, limits);
        pictures.expected = encodeWithin(*engine->picture, limits);
    } else {
        pictures.actual = encodeSubject(*image, frame.list.clearColor, limits);
    }
}

std::string explainCommandFor(const Case& which, const Options& options) {
    std::string command = explainCommand(which, options);
    if (!which.error && which.goldenFrames->back() != 0 && !options.flags.frames)
        command += fmt::format(" --frame {}", which.goldenFrames->back());
    return command;
}

}  // namespace

ExitCode runGallery(const Options& options) {
    Loader loader(options.assetRoot);
    const Suite suite = Suite::find(options.paths, options.flags, loader, options.timeLimit());
    if (suite.cases.empty()) throw InputError("no scene was found; give a Creator project, or a folder of scenes");

    BackendChooser backends = backendsForWorkers(suite, options);
    const ThumbnailLimits limits = thumbnailLimitsFor(suite.cases.size());
    const CaseRunner draw = [&](LoadedScene& scene, const Case& which, CaseResult& result) {
        followReferences(scene, loader);
        warnOfBrokenReferences(scene);
        drawForGallery(scene, which.goldenFrames->back(), backends, limits, loader.files(), result);
    };
    const SuiteResult results = runCases("gallery", suite, options, loader, [&](const Case& which) {
        // Only the images that are painted get decoded. If one is damaged, a second load can skip its nodes.
        CaseResult result = runCaseOfSuite(which, options, loader, draw);
        if (result.verdict != Verdict::Errored) return result;
        loader.decodeImagesOnLoad();
        result = runCaseOfSuite(which, options, loader, draw);
        loader.store().decodesOnLoad = false;
        return result;
    });

    // With no back end, every scene has the same fault, and a page would be of no use.
    const auto fault = std::ranges::find(results.cases, Verdict::Fault, &CaseResult::verdict);
    if (fault != results.cases.end() && std::ranges::all_of(results.cases, &CaseResult::isBad))
        throw EnvironmentError(fault->findings[0].message);
    for (const CaseResult& result : results.cases) {
        for (const std::string& line : describeFindings(result)) printToStderr(line + "\n");
    }
    std::vector<std::string> commands;
    commands.reserve(suite.cases.size());
    for (const Case& which : suite.cases) commands.push_back(explainCommandFor(which, options));
    writeFileAtomically(options.html, writeGallery(results, commands));
    printSummary(options.html, fmt::format("{}: {}\n", printable(options.html), summarizeGallery(results)));
    if (fault != results.cases.end()) return ExitCode::EnvironmentFailed;
    return std::ranges::any_of(results.cases, &CaseResult::isBad) ? ExitCode::BadInput : ExitCode::Done;
}

}  // namespace quadshot::cli
