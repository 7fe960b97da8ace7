#include "core/fix/fix.h"

#include <algorithm>

#include <fmt/core.h>

#include "cli/backends.h"
#include "cli/console.h"
#include "cli/open_scene.h"
#include "core/base/text.h"
#include "core/report/advice_text.h"
#include "core/report/unified_diff.h"

namespace quadshot::cli {
namespace {

Advice takeAdvice(const LoadedScene& scene, const SceneFiles& files, std::size_t number, Backend& backend) {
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
    verifyAdvice(scene, {&chosen, 1}, backend);
    return std::move(chosen);
}

}  // namespace

ExitCode runFix(const Options& options) {
    Loader loader(options.assetRoot, options.files);
    loader.decodeImagesOnLoad();
    OpenScene scene(options.paths[0], options, loader);
    const SceneFiles files = filesOfScene(options, loader);
    if (!FileEditor(*scene, files).canWrite()) {
        throw InputError({scene->description.file},
                         "fix changes Creator's scenes and prefabs and Cocos Studio's .csd, and cannot write this "
                         "kind of file; `quadshot explain` says what to change");
    }
    scene.advanceTo(mostExpensiveFrame(*scene));
    BackendChooser backends(availableBackends(CoreUse::Exclusive));
    Backend& backend = backends.choose({scene->settings.backend});
    const Advice advice =
        options.advice ? takeAdvice(*scene, files, *options.advice, backend) : findSafeFix(*scene, files, backend);

    if (options.dryRun) {
        if (advice.fix) print(writeUnifiedDiff(*advice.fix->files));
        printToStderr(writeFixSummary(*scene, advice, FixState::Planned));
    } else {
        if (advice.fix) advice.fix->files->save();
        print(writeFixSummary(*scene, advice, FixState::Saved));
    }
    return ExitCode::Done;
}

}  // namespace quadshot::cli
