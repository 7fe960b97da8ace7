#include "cli/console.h"
#include "cli/open_scene.h"
#include "core/report/node_listing.h"

namespace quadshot::cli {

ExitCode runTree(const Options& options) {
    Loader loader(options.assetRoot, options.files);
    OpenScene scene(options.paths[0], options, loader);
    const std::vector<ListedNode> nodes = listNodes(*scene);
    print(options.json ? toText(listingToJson(*scene, nodes)) : writeListing(nodes));
    return ExitCode::Done;
}

}  // namespace quadshot::cli
