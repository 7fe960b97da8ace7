#include "core/import/creator2/project.h"

namespace quadshot::creator2 {
namespace {

Project readProject(const Path& folder, const AssetStore& store, Diagnostics& diagnostics) {
    Project project{creator::AssetIndex(store.sharedFiles()), {}, folder};
    project.assets.add(folder / "assets", store);
    const Path settingsFile = folder / "settings" / "project.json";
    if (!store.files().exists(settingsFile)) return project;
    const Json settings = creator::readOrWarn(settingsFile, store, diagnostics);
    ui::DesignResolution& design = project.design;
    design.size =
        Vec2(settings["design-resolution-width"].integer(960), settings["design-resolution-height"].integer(640));
    design.fitWidth = settings["fit-width"].boolean(design.fitWidth);
    design.fitHeight = settings["fit-height"].boolean(design.fitHeight);
    return project;
}

}  // namespace

bool Project::isAt(const FileSystem& files, const Path& folder) {
    return files.exists(folder / "project.json") && files.isFolder(folder / "assets");
}

std::shared_ptr<const Project> Project::around(const Path& scene, AssetStore& store, Diagnostics& diagnostics) {
    const FileSystem& files = store.files();
    const Path folder = creator::findProjectFolder(files, scene, "project.json");
    return store.cached<Project>(folder, diagnostics, [&](Diagnostics& own) {
        return readProject(files.fromWorkingFolder(folder), store, own);
    });
}

}  // namespace quadshot::creator2
