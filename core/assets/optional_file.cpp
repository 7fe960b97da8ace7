#include "core/assets/optional_file.h"

namespace quadshot {

std::optional<Path> findBeside(const Path& owner, std::string_view name, const AssetStore& store,
                               const SourceLocation& namedAt) {
    if (name.empty()) return std::nullopt;
    const Path path = store.files().join(owner.parent_path(), name);
    store.requireInsideRoot(path, namedAt);
    if (!store.files().exists(path) || store.files().isFolder(path)) return std::nullopt;
    return store.locate(owner.parent_path(), name, namedAt);
}

}  // namespace quadshot
