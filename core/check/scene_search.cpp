#include "core/check/scene_search.h"

namespace quadshot {

void forEachSceneFile(const Path& folder, const Loader& loader, const std::function<void(const Path&)>& visit) {
    if (const std::vector<Path> inner = loader.sceneFolders(folder); !inner.empty()) {
        for (const Path& each : inner) {
            refuseLinkedOutOfRoot(each, loader);
            forEachSceneFile(each, loader, visit);
        }
        return;
    }
    std::error_code error;
    const std::vector<FileSystem::Entry> entries = loader.files().list(folder, error);
    if (error) throw InputError({folder.string()}, error.message());
    for (const auto& [path, isFolder, isLink, isFile] : entries) {
        const std::string name = path.filename().string();
        if (name.starts_with('.') || name == Config::fileName) continue;
        if (isFolder && !isLink) {
            forEachSceneFile(path, loader, visit);
        } else if (loader.findImporter(path) != nullptr && (!isFolder || !loader.assets().isInsideRoot(path))) {
            // What a link out of the root leads to must make no difference.
            visit(path);
        }
    }
}

void refuseLinkedOutOfRoot(const Path& path, const Loader& loader) {
    const FileSystem& files = loader.files();
    const Path asTyped = (files.realPath(".") / path / "").lexically_normal().parent_path();
    if (asTyped != files.realPath(path)) loader.assets().requireInsideRoot(path, {});
}

std::shared_ptr<const Config> findConfig(const Path& file, Loader& loader) {
    try {
        Diagnostics discarded;
        return loader.configFor(file, discarded);
    } catch (const InputError&) {
        return nullptr;
    }
}

}  // namespace quadshot
