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
        return parseJson(readFile(path), discarded);
    } catch (const InputError& error) {
        diagnostics.warn(Warning::BrokenReference, error.location,
                         std::string(error.what()) + "; the file is passed over");
        return {};
    }
}

std::vector<Path> findMetas(const Path& folder) {
    namespace fs = std::filesystem;
    std::vector<Path> metas;
    for (const auto& entry : fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
        if (entry.path().extension() == ".meta") metas.push_back(entry.path());
    }
    std::ranges::sort(metas);
    return metas;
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
    for (const Path& meta : findMetas(folder / "assets"))
        addToIndex(project, Path(meta).replace_extension(), readOrWarn(meta, store, diagnostics));
    project.assets.erase("");

    const Path settingsFile = folder / "settings" / "project.json";
    if (!std::filesystem::exists(settingsFile)) return project;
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

bool isProjectFolder(const Path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(folder / "project.json", ignored) &&
           std::filesystem::is_directory(folder / "assets", ignored);
}

std::shared_ptr<const Project> Project::around(const Path& scene, AssetStore& store, Diagnostics& diagnostics) {
    for (Path folder = entryPath(scene); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (!isProjectFolder(folder)) continue;
        return store.cached<Project>(
            folder, diagnostics, [&](Diagnostics& own) { return readProject(fromWorkingFolder(folder), store, own); });
    }
    throw InputError({scene.string()},
                     "the file is not inside a Creator project: no folder above it holds project.json and assets");
}

}  // namespace quadshot::creator
