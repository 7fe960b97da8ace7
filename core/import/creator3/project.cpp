#include "core/import/creator3/project.h"

#include "core/base/text.h"

namespace quadshot::creator3 {
namespace {

std::vector<Path> foldersOf(const FileSystem& files, const Path& folder) {
    std::vector<Path> folders{folder / "assets"};
    std::error_code absent;
    for (const FileSystem::Entry& extension : files.list(folder / "extensions", absent)) {
        if (files.isFolder(extension.path / "assets")) folders.push_back(extension.path / "assets");
    }
    std::ranges::sort(folders);
    return folders;
}

/// A project that does not say is taken to be new.
bool isOlderThan(const Json& package, int minor, int patch) {
    const std::vector<std::string_view> parts = split(
        package["creator"].has("version") ? package["creator"]["version"].text() : package["version"].text(), '.');
    if (parts.size() < 2 || parts[0] != "3") return false;
    const int ownPatch = parts.size() > 2 ? parseInteger(parts[2]).value_or(patch) : patch;
    return std::pair(parseInteger(parts[1]).value_or(minor), ownPatch) < std::pair(minor, patch);
}

void readSortingLayers(Project& project, const Json& layers) {
    std::vector<std::pair<int, int>> idsByValue;
    for (const Json& layer : layers.items()) idsByValue.emplace_back(layer["value"].integer(), layer["id"].integer());
    std::ranges::stable_sort(idsByValue, {}, [](const auto& layer) { return layer.first; });
    int place = 0;
    for (const auto& [value, id] : idsByValue) {
        project.sortingLayers[id] = place;
        ++place;
    }
}

Project readProject(const Path& folder, const AssetStore& store, Diagnostics& diagnostics) {
    const auto readIfThere = [&](const char* name) {
        return store.files().exists(folder / name) ? creator::readOrWarn(folder / name, store, diagnostics) : Json();
    };
    Project project{.assets = creator::AssetIndex(store.sharedFiles()), .folder = folder};
    for (const Path& assets : foldersOf(store.files(), folder)) project.assets.add(assets, store);
    project.assets.buildSettings = readIfThere("settings/v2/packages/builder.json");

    const Json settings = readIfThere("settings/v2/packages/project.json");
    const Json& design = settings["general"]["designResolution"];
    const Json package = readIfThere("package.json");
    project.hasSorting2D = !isOlderThan(package, 8, 7);
    const Size usual = isOlderThan(package, 8, 0) ? Size{960, 640} : Size{1280, 720};
    project.design = {.size = Vec2(design["width"].integer(usual.width), design["height"].integer(usual.height)),
                      .fitWidth = design["fitWidth"].boolean(true),
                      .fitHeight = design["fitHeight"].boolean(false)};
    readSortingLayers(project, settings["sorting-layer"]["layers"]);

    const Json engine = readIfThere(Project::engineSettings);
    const Json& macros = engine["macroConfig"];
    constexpr int bytesPerVertex = 36;
    constexpr int largestKilobytes = 1 << 20;
    if (const int kilobytes = macros["BATCHER2D_MEM_INCREMENT"].integer(); kilobytes > 0)
        project.vertexBufferSize = std::min(kilobytes, largestKilobytes) * 1024 / bytesPerVertex;
    if (const Json& cleans = macros["CLEANUP_IMAGE_CACHE"]; cleans.isBoolean())
        project.dynamicAtlas = !cleans.boolean();
    return project;
}

/// An extension has a package.json and assets of its own, inside the project that counts.
Path outOfExtension(const FileSystem& files, const Path& folder) {
    const Path project = folder.parent_path().parent_path();
    return folder.parent_path().filename() == "extensions" && files.isFolder(project / "assets") ? project : folder;
}

}  // namespace

std::vector<Path> Project::assetFolders(const FileSystem& files, const Path& folder) {
    constexpr std::size_t enough = 1 << 16;
    std::error_code ignored;
    std::string package;
    const Path marker = folder / "package.json";
    if (!files.isFolder(folder / "assets") || files.kindOf(marker, ignored) != FileSystem::Kind::regular) return {};
    // Any Node package has these two as well.
    const bool isCreators =
        files.isFolder(folder / "settings/v2") ||
        (files.readInto(marker.string(), package, enough) && package.find(R"("uuid")") != std::string::npos);
    return isCreators ? foldersOf(files, folder) : std::vector<Path>{};
}

std::shared_ptr<const Project> Project::around(const Path& scene, AssetStore& store, Diagnostics& diagnostics) {
    const FileSystem& files = store.files();
    const Path folder = outOfExtension(files, creator::findProjectFolder(files, scene, "package.json"));
    return store.cached<Project>(folder, diagnostics, [&](Diagnostics& own) {
        return readProject(files.fromWorkingFolder(folder), store, own);
    });
}

}  // namespace quadshot::creator3
