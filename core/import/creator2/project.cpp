#include "core/import/creator2/project.h"

#include <algorithm>
#include <charconv>

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/import/creator2/converter.h"

namespace quadshot::creator {
namespace {

/// One unreadable .meta, such as one with a merge conflict, should not keep every scene from opening.
Json readOrWarn(const Path& path, const AssetStore& store, Diagnostics& diagnostics) {
    try {
        store.requireInsideRoot(path, {path.string()});
        Diagnostics discarded;
        return parseJson(store.files().read(path), discarded);
    } catch (const InputError& error) {
        diagnostics.warn(Warning::BrokenReference, error.location,
                         std::string(error.what()) + "; the file is passed over");
        return {};
    }
}

void findMetas(const FileSystem& files, const Path& folder, std::vector<Path>& metas) {
    std::error_code unreadable;
    for (FileSystem::Entry& entry : files.list(folder, unreadable)) {
        if (entry.isFolder && !entry.isLink) findMetas(files, entry.path, metas);
        if (entry.path.extension() == ".meta") metas.push_back(std::move(entry.path));
    }
}

void addToIndex(Project& project, const Path& file, Json meta) {
    for (const Json::Member& sub : meta["subMetas"].members())
        project.assets.try_emplace(sub.value["uuid"].text(), Asset{file, sub.value});
    const std::string uuid = meta["uuid"].text();
    if (file.extension() == ".js" || file.extension() == ".ts") project.scripts.try_emplace(scriptId(uuid), file);
    project.assets.try_emplace(uuid, Asset{file, std::move(meta.set("subMetas", {}))});
}

Project readProject(const Path& folder, const AssetStore& store, Diagnostics& diagnostics) {
    Project project;
    std::vector<Path> metas;
    findMetas(store.files(), folder / "assets", metas);
    std::ranges::sort(metas);
    for (const Path& meta : metas)
        addToIndex(project, Path(meta).replace_extension(), readOrWarn(meta, store, diagnostics));
    project.assets.erase("");

    const Path settingsFile = folder / "settings" / "project.json";
    if (!store.files().exists(settingsFile)) return project;
    const Json settings = readOrWarn(settingsFile, store, diagnostics);
    Design& design = project.design;
    design.size =
        Vec2(settings["design-resolution-width"].integer(960), settings["design-resolution-height"].integer(640));
    design.fitWidth = settings["fit-width"].boolean(design.fitWidth);
    design.fitHeight = settings["fit-height"].boolean(design.fitHeight);
    return project;
}

}  // namespace

std::string scriptId(std::string_view uuid) {
    std::string digits(uuid);
    std::erase(digits, '-');
    if (digits.size() != 32) return digits;
    // With three digits in front, the last 27 are whole bytes that fall in step with base64.
    const std::string padded = "000" + digits.substr(5);
    std::string bytes;
    for (std::size_t i = 0; i < padded.size(); i += 2) {
        unsigned byte = 0;
        std::from_chars(&padded[i], &padded[i + 2], byte, 16);
        bytes += static_cast<char>(byte);
    }
    return digits.substr(0, 5) + toBase64(bytes).substr(2, 18);
}

bool isProjectFolder(const FileSystem& files, const Path& folder) {
    return files.exists(folder / "project.json") && files.isFolder(folder / "assets");
}

std::shared_ptr<const Project> Project::around(const Path& scene, AssetStore& store, Diagnostics& diagnostics) {
    for (Path folder = store.files().entryPath(scene); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (!isProjectFolder(store.files(), folder)) continue;
        return store.cached<Project>(folder, diagnostics, [&](Diagnostics& own) {
            return readProject(store.files().fromWorkingFolder(folder), store, own);
        });
    }
    throw InputError({scene.string()},
                     "the file is not inside a Creator project: no folder above it holds project.json and assets");
}

}  // namespace quadshot::creator
