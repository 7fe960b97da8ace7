#include "core/import/creator3/project.h"

#include "core/import/creator/engine_features.h"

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

/// Up to 3.1, the editor saved its version as the package's own.
creator::Release releaseIn(const Json& package) {
    const Json& saved = package["creator"].has("version") ? package["creator"]["version"] : package["version"];
    const std::optional<creator::Release> release = creator::Release::parse(saved.text());
    return release && release->generation >= 3 ? *release : creator::latestCreator3;
}

/// It is null if the file is missing or damaged, which whoever reads it in earnest reports.
Json peekAtJson(const FileSystem& files, const Path& file) {
    constexpr std::size_t enough = 1 << 20;
    std::error_code ignored;
    std::string text;
    if (files.kindOf(file, ignored) != FileSystem::Kind::regular || !files.readInto(file.string(), text, enough))
        return {};
    try {
        Diagnostics discarded;
        return parseJson(Source{file.string(), text}, discarded);
    } catch (const InputError&) {
        return {};
    }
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
    const creator::Release release = releaseIn(readIfThere("package.json"));
    project.hasSettingsFolder = store.files().isFolder(folder / "settings");
    const Size usual = release < creator::Release{3, 8, 0} ? Size{960, 640} : Size{1280, 720};
    project.design = {.size = Vec2(design["width"].integer(usual.width), design["height"].integer(usual.height)),
                      .fitWidth = design["fitWidth"].boolean(true),
                      .fitHeight = design["fitHeight"].boolean(false)};
    readSortingLayers(project, settings["sorting-layer"]["layers"]);

    const Json engine = readIfThere(Project::engineSettings);
    project.features = creator::featuresOfCreator3(release, engine);
    const Json& macros = engine["macroConfig"];
    constexpr int bytesPerVertex = 36;
    constexpr int largestKilobytes = 1 << 20;
    if (const int kilobytes = macros["BATCHER2D_MEM_INCREMENT"].integer();
        kilobytes > 0 && project.features.vertexBufferMacro)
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

bool Project::holds(const FileSystem& files, const Path& file) {
    for (Path folder = files.entryPath(file); folder.has_relative_path();) {
        const Path below = std::exchange(folder, folder.parent_path());
        if (below.filename() != "assets" || files.exists(folder / "assets.meta")) continue;
        folder = outOfExtension(files, folder);
        // A project of Creator 2 may have a package.json too, and one that was upgraded may keep its project.json.
        const Json package = peekAtJson(files, folder / "package.json");
        if (package["creator"].has("version") || files.isFolder(folder / "settings/v2")) return true;
        if (files.exists(folder / "project.json")) return false;
        if (package.has("uuid")) return true;
        break;
    }
    return peekAtJson(files, file.string() + ".meta").has("userData");
}

std::shared_ptr<const Project> Project::around(const Path& scene, AssetStore& store, Diagnostics& diagnostics) {
    const FileSystem& files = store.files();
    const Path folder = outOfExtension(files, creator::projectFolderOf<Project>(scene, "package.json", store));
    return store.cached<Project>(folder, diagnostics, [&](Diagnostics& own) {
        return readProject(files.fromWorkingFolder(folder), store, own);
    });
}

}  // namespace quadshot::creator3
