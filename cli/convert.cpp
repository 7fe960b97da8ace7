#include <algorithm>

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/open_scene.h"
#include "core/base/text.h"
#include "core/platform/output_file.h"
#include "core/ui/document.h"

namespace quadshot::cli {
namespace {

/// A clip that loops is settled at frame 0, where it has left no keyframe yet.
bool playsClip(const LoadedScene& scene) {
    const auto isPlaying = [&](NodeId id) {
        const auto* animation = (*scene.document)[id].find<ui::Animation>();
        return animation != nullptr && animation->playing.asset;
    };
    return scene.document && scene.settings.clips.value_or(true) &&
           std::ranges::any_of(scene.document->activeNodes(), isPlaying);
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
    if (scene->description.freezeAt(frame) || playsClip(*scene))
        scene->reportsTo.note(Warning::AnimationNotPlayed, {input.string()},
                              fmt::format("its clips are frozen as they are in frame {}", frame));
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
