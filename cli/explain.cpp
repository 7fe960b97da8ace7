#include <cstdint>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "cli/backends.h"
#include "cli/console.h"
#include "cli/open_scene.h"
#include "cli/other_version.h"
#include "cli/suite_run.h"
#include "core/analysis/draw_changes.h"
#include "core/analysis/other_platforms.h"
#include "core/analysis/texture_costs.h"
#include "core/base/text.h"
#include "core/check/scene_references.h"
#include "core/platform/background.h"
#include "core/platform/output_file.h"
#include "core/render/texture_pixels.h"
#include "core/report/advice_text.h"
#include "core/report/explain_text.h"
#include "core/report/frame_debugger.h"
#include "core/report/statistics_writer.h"

namespace quadshot::cli {
namespace {

Json compareWithOther(const LoadedScene& scene, std::span<const DrawInfo> draws, const Options& options,
                      Loader& loader) {
    constexpr std::size_t linesOfShortList = 30;
    const std::size_t maxLines = options.json || options.listsAll ? SIZE_MAX : linesOfShortList;
    OtherVersion other(options, loader);
    other.scene().advanceTo(options.flags.frames ? scene.director.frame().number : other.scene()->frames().back());
    const std::vector<DrawInfo> before = describeDraws(*other.scene(), NodesNamed::First);
    return Json::Object{{"scene", options.against},
                        {"drawCalls", before.size()},
                        {"edits", Json::arrayOf(other.describeEdits(scene))},
                        {"changes", Json::arrayOf(describeDrawChanges(recordDraws(before), draws, maxLines))}};
}

std::string writeComparison(const Json& against, std::size_t drawCalls) {
    std::string text = fmt::format("\nsince {}: {} -> {}\n", printable(against["scene"].text()),
                                   against["drawCalls"].number(), counted(drawCalls, "draw call"));
    for (const char* key : {"changes", "edits"}) {
        for (const Json& line : against[key].items()) text += "  " + printable(line.text()) + "\n";
    }
    return text;
}

/// Gives `quadshot fix` for the same scene and flags. Standard input cannot be read again, so it gets none.
std::string fixCommandFor(const Options& options) {
    if (options.paths[0] == "-") return "";
    std::string command = "quadshot fix " + pathArgument(options.paths[0]);
    for (const std::string& flag : options.repeatedFlags) {
        if (flag != "--all" && flag != "--verify" && !flag.starts_with("--against ")) command += ' ' + flag;
    }
    return command;
}

/// This holds what is worked out only for the most expensive frame.
struct Analysis {
    /// It is null without --against.
    Json against;
    std::vector<Advice> advice;
};

/// Analyses the scene's current frame. It also writes the frame debugger.
Analysis analyze(OpenScene& scene, std::span<const DrawInfo> draws, const Options& options, Loader& loader,
                 const SceneFiles& files) {
    Analysis analysis;
    if (!options.against.empty()) analysis.against = compareWithOther(*scene, draws, options, loader);
    BackendChooser backends(availableBackends(CoreUse::Exclusive));
    const auto backend = [&]() -> Backend& { return backends.namedOrCpu(scene->settings.backend); };
    std::optional<FramePictures> pictures;
    if (options.html.empty()) {
        analysis.advice = advise(*scene, files);
    } else {
        // The two then share nothing that either changes.
        makeTexturePixels(scene->director.frame().list);
        std::future<std::vector<Advice>> advising = inBackground([&] { return advise(*scene, files); });
        pictures = paintForDebugger(scene->director.frame().list, backend());
        analysis.advice = advising.get();
    }
    if (options.verify) verifyAdvice(*scene, analysis.advice, backend());
    if (pictures) {
        const FrameFindings findings{.draws = draws,
                                     .advice = analysis.advice,
                                     .warnings = scene.warnings(),
                                     .against = analysis.against,
                                     .fixCommand = fixCommandFor(options)};
        writeFileAtomically(options.html,
                            writeFrameDebugger(*scene, findings, std::move(*pictures), backend(), loader.files()));
    }
    return analysis;
}

std::vector<DrawInfo> drawsOfFrame(OpenScene& scene, int number) {
    scene.advanceTo(number);
    scene.warnIfBlank();
    return describeDraws(*scene);
}

void explainAsText(OpenScene& scene, int mostExpensive, const Options& options, Loader& loader,
                   const SceneFiles& files) {
    const std::vector<DrawInfo> draws = drawsOfFrame(scene, mostExpensive);
    const Analysis analysis = analyze(scene, draws, options, loader, files);
    const AdviceText advice =
        writeAdvice(analysis.advice, fixCommandFor(options), options.listsAll ? Lists::Whole : Lists::Short);
    std::string text = writeExplanation(*scene, draws, advice.plan, !options.listsAll) + advice.others;
    if (!analysis.against.isNull()) text += writeComparison(analysis.against, draws.size());
    printSummary(options.html, text);
}

Json describeFrame(LoadedScene& scene, std::span<const DrawInfo> draws, FrameCounter& counter) {
    constexpr std::size_t maxSubtrees = 100;
    const auto describeSubtree = [](const SubtreeCost& part) {
        return Json::Object{{"path", part.path}, {"drawCalls", part.cost.drawCalls}, {"vertices", part.cost.vertices}};
    };
    Json json = counter.count(scene.director.frame()).toJson();
    json.set("optimizedDrawCalls", drawCallsUnder(scene, Batching::Optimized));
    json.set("subtrees", Json::arrayOf(mostExpensiveSubtrees(scene, maxSubtrees), describeSubtree));
    json.set("draws", Json::arrayOf(draws, [](const DrawInfo& draw) { return draw.toJson(); }));
    return json;
}

/// Unlike the text, this has every frame.
void explainAsJson(OpenScene& scene, int mostExpensive, const Options& options, Loader& loader,
                   const SceneFiles& files) {
    // It starts after the first frame, so that a scene that cannot be drawn prints nothing.
    std::optional<StatisticsWriter> document;
    Json closing;
    FrameCounter counter(options.takesShortCuts);
    for (const int number : scene->frames()) {
        const std::vector<DrawInfo> draws = drawsOfFrame(scene, number);
        if (number == mostExpensive) {
            const Analysis analysis = analyze(scene, draws, options, loader, files);
            const auto describePiece = [&](const Advice& piece) { return piece.toJson(scene->paths()); };
            if (!analysis.against.isNull()) closing.set("against", analysis.against);
            closing.set("adviceFrame", number).set("advice", Json::arrayOf(analysis.advice, describePiece));
            closing.set("textures", Json::arrayOf(texturesByBytes(*scene), std::mem_fn(&TextureCost::toJson)));
            if (const auto count = drawCallsWithoutDynamicAtlas(*scene))
                closing.set("drawCallsWithoutDynamicAtlas", *count);
        }
        if (!document) document.emplace("-", *scene);
        document->add(describeFrame(*scene, draws, counter));
    }
    if (document) document->finish(closing);
}

}  // namespace

ExitCode runExplain(const Options& options) {
    auto& loader = keptUntilExit<Loader>(options.assetRoot, options.files);
    if (options.verify || !options.html.empty()) loader.decodeImagesOnLoad();
    auto& scene = keptUntilExit<OpenScene>(options.paths[0], options, loader);
    followReferences(*scene, loader);
    warnOfBrokenReferences(*scene);
    SceneFiles files = filesOfScene(options, loader);
    if (scene->document) files.uses = std::make_shared<ProjectUses>(*scene->document, loader.files());
    (options.json ? explainAsJson : explainAsText)(scene, mostExpensiveFrame(*scene), options, loader, files);
    return ExitCode::Done;
}

}  // namespace quadshot::cli
