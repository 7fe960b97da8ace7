#include "core/import/creator/last_parsed.h"

#include <string>
#include <utility>

#include "core/platform/change_watch.h"

namespace quadshot::creator {
namespace {

struct LastParsed {
    /// A store that inherits this reads another version of the files.
    mutable std::weak_ptr<const FileSystem> version;
    mutable std::string file;
    mutable std::shared_ptr<const Json> entries;
};

std::shared_ptr<const LastParsed> lastParsedIn(AssetStore& store) {
    Diagnostics none;
    return store.cached<LastParsed>("/", none, [](Diagnostics& /*own*/) { return LastParsed(); });
}

}  // namespace

SavedFile parseAndKeep(const ImportRequest& request) {
    const auto last = lastParsedIn(request.store);
    last->entries.reset();
    SavedFile file{std::make_shared<std::string>(request.file.string()), std::make_shared<Json>(request.parse())};
    // A larger tree would add much to the memory that drawing takes.
    constexpr std::size_t mostEntries = 10'000;
    if (request.isLiveTree() || file.entries->items().size() > mostEntries) return file;
    last->version = request.store.sharedFiles();
    last->file = *file.name;
    last->entries = file.entries;
    return file;
}

std::shared_ptr<const Json> takeLastParsed(const Path& file, AssetStore& store) {
    const auto last = lastParsedIn(store);
    if (!last->entries || last->file != file.native() || last->version.lock() != store.sharedFiles()) return nullptr;
    if (const ChangeWatch* watch = store.files().watch()) watch->noteContents(file);
    return std::move(last->entries);
}

}  // namespace quadshot::creator
