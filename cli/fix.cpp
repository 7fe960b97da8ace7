#include "core/fix/fix.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "cli/backends.h"
#include "cli/console.h"
#include "cli/open_scene.h"
#include "core/base/text.h"
#include "core/platform/joint_write.h"
#include "core/platform/output_file.h"
#include "core/report/fix_summary.h"
#include "core/report/suite_reports.h"
#include "core/report/unified_diff.h"

namespace quadshot::cli {
namespace {

Advice takeAdvice(const LoadedScene& scene, const SceneFiles& files, std::size_t number) {
    std::vector<Advice> advice = advise(scene, files);
    const SourceLocation where{scene.description.file};
    if (number > advice.size()) {
        throw InputError(
            where, fmt::format("--advice {}: `quadshot explain` gives {} of advice for the scene as it is now", number,
                               counted(advice.size(), "piece")));
    }
    Advice& chosen = advice[number - 1];
    if (!chosen.fix) {
        const auto byHand = std::ranges::find_if_not(chosen.steps, &Proposal::hasEdits);
        const Proposal& step = byHand != chosen.steps.end() ? *byHand : chosen.steps[0];
        throw InputError(where, fmt::format("--advice {} has a step that must be done by hand: {}{}", number, step.text,
                                            step.caveat.empty() ? "" : " (" + step.caveat + ")"));
    }
    return std::move(chosen);
}

/// A file that is named gets its warnings and its errors, as with any other command.
void requireFixable(const Path& file, const Options& options, Loader& loader) {
    if (file == "-") throw InputError("fix changes files, so a scene cannot come from standard input");
    OpenScene scene(file, options, loader);
    if (!FileEditor(*scene, filesOfScene(options, loader)).canWrite()) {
        throw InputError({scene->description.file},
                         "fix changes Creator's scenes and prefabs and Cocos Studio's .csd, and cannot write this "
                         "kind of file; `quadshot explain` says what to change");
    }
}

void applyAdvice(ProjectFixer& fixer, std::size_t number, const Options& options, Loader& loader) {
    loader.decodeImagesOnLoad();
    Diagnostics discarded;
    LoadedScene scene = loader.load(options.paths[0], options.flags, discarded);
    scene.director.advanceTo(mostExpensiveFrame(scene));
    fixer.take(takeAdvice(scene, filesOfScene(options, loader), number), scene);
}

void settleEarlierFixes(const std::vector<Path>& paths) {
    for (const Path& path : paths) {
        if (const std::string done = settleInterruptedWrite(path); !done.empty()) printToStderr(printable(done) + "\n");
    }
}

void publishFix(const FixReport& report, const Options& options) {
    // The page comes first, so that a page which cannot be written leaves the project as it was.
    if (!options.html.empty()) writeFileAtomically(options.html, writeHtmlReport(report.comparison));
    const FixState state = options.dryRun ? FixState::Planned : FixState::Saved;
    if (!options.dryRun && !report.edits.empty()) report.files->save();
    if (options.json) {
        print(toText(toJson(report, state)));
    } else if (options.dryRun) {
        if (options.html != "-") print(writeUnifiedDiff(*report.files));
        printToStderr(writeFixSummary(report, state));
    } else {
        printSummary(options.html, writeFixSummary(report, state));
    }
}

}  // namespace

ExitCode runFix(const Options& options) {
    Loader loader(options.assetRoot, options.files);
    loader.decodeImagesOnLoad();
    const FileSystem& files = loader.files();
    std::vector<Path> paths = options.paths;
    if (options.advice && (paths.size() != 1 || files.isFolder(paths[0])))
        throw InputError("--advice is for one scene; name the one that `quadshot explain` was given");
    if (paths.empty()) paths = {findProjectAround(".", loader).value_or(".")};
    if (!options.dryRun) settleEarlierFixes(paths);
    for (const Path& path : paths) {
        if (!files.isFolder(path)) requireFixable(path, options, loader);
    }
    // Finding the project's screens needs no pixels.
    loader.store().decodesOnLoad = false;
    BackendChooser backends(availableBackends(CoreUse::Exclusive));
    ProjectFixer fixer({paths, options.flags, options.fixKinds, options.assetRoot}, loader,
                       backends.namedOrCpu(options.flags.backend));
    if (options.advice) {
        applyAdvice(fixer, *options.advice, options, loader);
    } else {
        fixer.fixAll();
    }
    publishFix(fixer.report(!options.html.empty()), options);
    return ExitCode::Done;
}

}  // namespace quadshot::cli
