#include <fmt/format.h>

#include "cli/console.h"
#include "cli/open_scene.h"
#include "core/base/text.h"
#include "core/platform/output_file.h"

namespace quadshot::cli {

ExitCode runConvert(const Options& options) {
    const Path& input = options.paths[0];
    refuseOverwriting(input, options.output);
    Loader loader(options.assetRoot);
    // Opened first, so that all that is wrong with it is said and nothing is written that would not load.
    OpenScene scene(input, options, loader);
    if (!isCreatorFile(input))
        throw InputError({input.string()},
                         "this is in the scene format already; convert takes a Creator .fire or .prefab");
    Diagnostics alreadyPrinted;
    writeFileAtomically(options.output, toText(loader.convert(input, options.flags, Path(options.output).parent_path(),
                                                              alreadyPrinted)));
    if (options.output != "-")
        print(fmt::format("{}: {}\n", printable(options.output), counted(scene->description.nodeCount, "node")));
    return ExitCode::Done;
}

}  // namespace quadshot::cli
