#include "cli/record_from.h"

#include <fmt/core.h>

#include "cli/backends.h"
#include "cli/console.h"
#include "core/base/text.h"
#include "core/image/decode.h"
#include "core/record/recording_files.h"
#include "core/record/self_check.h"
#include "core/render/backend_chooser.h"
#include "core/render/painter.h"
#include "core/ui/document.h"

namespace quadshot::cli {
namespace {

struct Finding {
    bool matches = true;
    std::string words;
};

Finding judgeCount(const LoadedScene& scene, const record::Dump& dump) {
    const std::size_t ours = scene.director.frame().list.draws.size();
    if (static_cast<int>(ours) == dump.drawCalls) return {true, counted(ours, "draw call") + ", as the engine"};
    const std::string first = record::describeFirstDifferentDraw(scene, dump.draws);
    return {false, fmt::format("{}, but the engine has {}{}", counted(ours, "draw call"), dump.drawCalls,
                               first.empty() ? "" : " (" + first + ')')};
}

Finding judgePicture(const LoadedScene& scene, const record::Draft& draft) {
    const auto picture = draft.files.find(scene.document->recording.value().picture);
    if (picture == draft.files.end()) return {false, "the dump has no picture to compare with"};
    const DrawList& list = scene.director.frame().list;
    BackendChooser backends(availableBackends(CoreUse::Shared));
    Backend& backend = backends.choose({"cpu"});
    const auto box = record::findPictureDifference(decodeImage({picture->first.string(), picture->second}),
                                                   *Painter(backend, true).paint(list));
    if (!box) return {true, "the picture matches"};
    return {false, fmt::format("the picture differs in the {} x {} pixels from ({}, {})", box->width(), box->height(),
                               box->x0, box->y0)};
}

}  // namespace

ExitCode recordFromDump(const Options& options, const Path& project, const Path& folder) {
    Diagnostics diagnostics;
    const record::Dump dump(options.files->read(options.record.from.value()), diagnostics);
    const record::Draft draft = record::makeRecording(dump, project, folder, options.files, diagnostics);

    std::map<Path, std::string> unwritten = draft.files;
    unwritten[draft.file] = record::formatRecording(draft.state);
    Loader loader({}, record::withContents(options.files, unwritten));
    loader.decodeImagesOnLoad();
    // The engine knows none of what quadshot.json may ask for.
    Settings asTheEngine;
    asTheEngine.language = "saved";
    asTheEngine.batching = Batching::Engine;
    asTheEngine.layered.emplace();
    LoadedScene scene = loader.load(draft.file, asTheEngine, diagnostics);
    scene.director.advanceTo(0);
    const Finding count = judgeCount(scene, dump);
    const Finding picture = judgePicture(scene, draft);
    const record::Saved saved = record::saveRecording(draft, scene, options.files);

    const bool matches = count.matches && picture.matches;
    for (const Diagnostic& warning : diagnostics.takeNew()) {
        // The other warnings come with each command that opens the recording, and are told here as a likely cause.
        if (!matches || warning.kind == Warning::StaleBuild) printDiagnostic(warning);
    }
    const std::string_view change = saved == record::Saved::New       ? ""
                                    : saved == record::Saved::Changed ? " (changed)"
                                                                      : " (unchanged)";
    print(printable(fmt::format("{}: {}; {}{}", dump.name, count.words, picture.words, change)) + '\n');
    return matches ? ExitCode::Done : ExitCode::CheckFailed;
}

}  // namespace quadshot::cli
