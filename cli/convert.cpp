#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/open_scene.h"
#include "core/base/text.h"
#include "core/platform/output_file.h"
#include "core/ui/document.h"

namespace quadshot::cli {
namespace {

void noteFrozenClips(const LoadedScene& scene, const Path& input, int frame) {
    if (!scene.document || !scene.settings.clips.value_or(true)) return;
    bool plays = scene.description.timeline != nullptr;
    std::set<std::string> looping;
    for (const NodeId id : scene.document->activeNodes()) {
        const auto* animation = (*scene.document)[id].find<ui::Animation>();
        if (animation == nullptr || !animation->playing.asset) continue;
        plays = true;
        if (animation->playing.asset->loops) looping.insert(inQuotes(animation->playing.asset->name));
    }
    if (!plays) return;
    std::string message = fmt::format("its clips are frozen as they are in frame {}", frame);
    if (!looping.empty())
        message += fmt::format("; in the game, {} would go on looping",
                               shortened(joined(std::vector(looping.begin(), looping.end()), ", ")));
    scene.reportsTo.note(Warning::AnimationNotPlayed, {input.string()}, message);
}

}  // namespace

ExitCode runConvert(const Options& options) {
    const Path& input = options.paths[0];
    Loader loader(options.assetRoot, options.files);
    OpenScene scene(input, options, loader);
    if (loader.importerFor(input).isNative())
        throw InputError({input.string()},
                         "this is in the scene format already; convert takes an editor's file or a state");
    const int frame = scene->frames().back();
    scene->description.freezeAt(frame);
    noteFrozenClips(*scene, input, frame);
    if (scene->isSettled)
        scene->reportsTo.note(
            Warning::AnimationNotPlayed, {input.string()},
            fmt::format("it is shown settled; to get the same picture from the result, pass --frame {}", frame));
    scene.printWarnings();
    writeFileAtomically(options.output, toText(scene->write(loader.files(), Path(options.output).parent_path())));
    if (options.output != "-")
        print(fmt::format("{}: {}\n", printable(options.output), counted(scene->description.nodeCount, "node")));
    return ExitCode::Done;
}

}  // namespace quadshot::cli
