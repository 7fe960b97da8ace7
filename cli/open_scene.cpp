#include "cli/open_scene.h"

#include <cmath>
#include <utility>

#include "cli/console.h"
#include "core/analysis/blank_frame.h"

namespace quadshot::cli {

OpenScene::OpenScene(const Path& file, const Options& options, Loader& loader)
    : options_(options), diagnostics_(options.strict), scene_(load(file, loader)) {
    scene_.director.takesShortCuts = options.takesShortCuts;
    printWarnings();
}

LoadedScene OpenScene::load(const Path& file, Loader& loader) {
    try {
        return loader.load(file, options_.flags, diagnostics_);
    } catch (const InputError&) {
        // A misspelt key often explains the error that follows it.
        for (const Diagnostic& warning : diagnostics_.takeNew()) printDiagnostic(warning);
        throw;
    }
}

void OpenScene::printWarnings() {
    std::vector<Diagnostic> errors;
    for (const Diagnostic& warning : diagnostics_.takeNew()) {
        if (warning.severity == Severity::Error) {
            errors.push_back(warning);
        } else {
            printDiagnostic(warning);
            printed_.push_back(warning);
        }
    }
    if (!errors.empty()) throw InputError(errors);
}

const Frame& OpenScene::advanceTo(int number) {
    const Frame& frame = scene_.director.advanceTo(number);
    printWarnings();
    return frame;
}

void OpenScene::warnIfBlank(const Image* picture) {
    if (scene_.director.frame().number != lastFrame_) return;
    quadshot::warnIfBlank(scene_, picture);
    printWarnings();
}

Json OpenScene::timings(std::initializer_list<std::pair<const char*, double>> moreSeconds) {
    Json stages;
    if (!options_.timings) return stages;
    const auto add = [&](const char* stage, double seconds) { stages.set(stage, std::round(seconds * 1e6) / 1e3); };
    const Frame& frame = scene_.director.frame();
    add("load", std::exchange(loadTime_, 0));
    add("tick", frame.tickTime);
    add("visit", frame.visitTime);
    add("batch", frame.batchTime);
    for (const auto& [stage, seconds] : moreSeconds) add(stage, seconds);
    return stages;
}

SceneFiles filesOfScene(const Options& options, const Loader& loader) {
    return {.scene = options.paths[0],
            .flags = options.flags,
            .assetRoot = options.assetRoot,
            .files = std::make_shared<EditedFiles>(options.files),
            .decodesImages = loader.assets().decodesOnLoad};
}

}  // namespace quadshot::cli
