#include <fmt/format.h>

#include "cli/backends.h"
#include "cli/console.h"
#include "cli/open_scene.h"
#include "cli/other_version.h"
#include "core/analysis/draw_changes.h"
#include "core/base/text.h"
#include "core/platform/output_file.h"
#include "core/report/advice_text.h"
#include "core/report/explain_text.h"
#include "core/report/frame_debugger.h"
#include "core/report/statistics_writer.h"

namespace quadshot::cli {
namespace {

std::vector<Advice> adviseAndPaint(OpenScene& scene, const SceneFiles& files, FrameFindings findings,
                                   const Options& options) {
    std::vector<Advice> advice = advise(*scene, files);
    if (!options.verify && options.html.empty()) return advice;
    BackendChooser backends(availableBackends(CoreUse::Exclusive));
    Backend& backend = scene.chooseBackend(backends, scene->settings.backend);
    if (options.verify) verifyAdvice(*scene, advice, backend);
    findings.advice = advice;
    if (!options.html.empty()) writeFileAtomically(options.html, writeFrameDebugger(*scene, findings, backend));
    return advice;
}

Json compareWithOther(const LoadedScene& scene, std::span<const DrawInfo> draws, const Options& options,
                      Loader& loader) {
    const std::size_t maxLines = options.json || options.unfolded ? SIZE_MAX : 30;
    OtherVersion other(options, loader);
    other.scene().advanceTo(options.flags.frames ? scene.director.frame().number : other.scene()->frames().back());
    const std::vector<DrawInfo> before = describeDraws(*other.scene(), true);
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

}  // namespace

ExitCode runExplain(const Options& options) {
    if (options.json && options.html == "-") throw InputError("--json and --html cannot both go to standard output");
    refuseOverwriting(options.paths[0], options.html);
    Loader loader(options.assetRoot, options.files);
    if (options.verify || !options.html.empty()) loader.decodeImagesOnLoad();
    OpenScene scene(options.paths[0], options, loader);
    const int mostExpensive = mostExpensiveFrame(*scene);
    std::optional<StatisticsWriter> document;
    Json closing;
    FrameCounter counter(options.takesShortCuts);
    // The JSON has every frame. The text, the advice and the page are about the most expensive one.
    for (const int number : options.json ? scene->frames() : FrameNumbers{mostExpensive}) {
        const Frame& frame = scene.advanceTo(number);
        scene.warnIfBlank();
        const std::vector<DrawInfo> draws = describeDraws(*scene);
        if (number == mostExpensive) {
            if (!options.against.empty()) closing.set("against", compareWithOther(*scene, draws, options, loader));
            const std::vector<Advice> advice =
                adviseAndPaint(scene, filesOfScene(options, loader),
                               {.draws = draws, .warnings = scene.warnings(), .against = closing["against"]}, options);
            if (!options.json) {
                const std::string comparison =
                    closing.has("against") ? writeComparison(closing["against"], draws.size()) : "";
                (options.html == "-" ? printToStderr : print)(
                    writeExplanation(*scene, draws, !options.unfolded) +
                    writeAdvice(advice, options.unfolded ? Lists::Whole : Lists::Short) + comparison);
                break;
            }
            closing.set("adviceFrame", number).set("advice", Json::arrayOf(advice, [&](const Advice& piece) {
                                                       return piece.toJson(scene->paths());
                                                   }));
        }
        const auto describeSubtree = [](const SubtreeCost& part) {
            return Json::Object{
                {"path", part.path}, {"drawCalls", part.cost.drawCalls}, {"vertices", part.cost.vertices}};
        };
        constexpr std::size_t maxSubtrees = 100;
        if (!document) document.emplace("-", *scene);
        document->add(counter.count(frame)
                          .toJson()
                          .set("optimizedDrawCalls", drawCallsUnder(*scene, Batching::Optimized))
                          .set("subtrees", Json::arrayOf(mostExpensiveSubtrees(*scene, maxSubtrees), describeSubtree))
                          .set("draws", Json::arrayOf(draws, [](const DrawInfo& draw) { return draw.toJson(); })));
    }
    if (document) document->finish(closing);
    return ExitCode::Done;
}

}  // namespace quadshot::cli
