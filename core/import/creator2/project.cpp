#include "core/import/creator2/project.h"

namespace quadshot::creator2 {
namespace {

/// Creator 1 saves a node's scale as two numbers, and every later editor saves it in one value.
bool hasNodeWith(const Json& entries, std::string_view key) {
    return std::ranges::any_of(
        entries.items(), [&](const Json& entry) { return entry["__type__"].text() == "cc.Node" && entry.has(key); });
}

bool hasLaterNodes(const Json& entries) {
    return hasNodeWith(entries, "_trs") || hasNodeWith(entries, "_scale");
}

/// An upgraded project keeps the old form in each file until that is saved again.
struct SceneForms {
    bool hasLater = false;
};

SceneForms readSceneForms(const Project& project, const AssetStore& store) {
    Diagnostics discarded;
    return {std::ranges::any_of(project.assets.filesEndingIn(".fire"), [&](const Path& scene) {
        return hasLaterNodes(creator::readOrWarn(scene, store, discarded));
    })};
}

Project readProject(const Path& folder, const AssetStore& store, Diagnostics& diagnostics) {
    Project project{creator::AssetIndex(store.sharedFiles()), {}, folder};
    project.assets.add(folder / "assets", store);
    if (const Path marker = folder / "project.json"; store.files().exists(marker))
        project.release = creator::Release::parse(creator::readOrWarn(marker, store, diagnostics)["version"].text());
    project.hasSettingsFolder = store.files().isFolder(folder / "settings");
    const Path settingsFile = folder / "settings" / "project.json";
    if (!store.files().exists(settingsFile)) return project;
    const Json& settings = project.settings = creator::readOrWarn(settingsFile, store, diagnostics);
    ui::DesignResolution& design = project.design;
    design.size =
        Vec2(settings["design-resolution-width"].integer(960), settings["design-resolution-height"].integer(640));
    design.fitWidth = settings["fit-width"].boolean(design.fitWidth);
    design.fitHeight = settings["fit-height"].boolean(design.fitHeight);
    return project;
}

}  // namespace

EngineFeatures Project::featuresFor(const Json& opened, AssetStore& store) const {
    Diagnostics discarded;
    const auto readForms = [&](Diagnostics& /*own*/) { return readSceneForms(*this, store); };
    const bool isCreator1 = !release && hasNodeWith(opened, "_scaleX") && !hasLaterNodes(opened) &&
                            !store.cached<SceneForms>(folder, discarded, readForms)->hasLater;
    return creator::featuresOfCreator2(release.value_or(isCreator1 ? creator::latestCreator1 : creator::latestCreator2),
                                       settings);
}

bool Project::isAt(const FileSystem& files, const Path& folder) {
    return files.exists(folder / "project.json") && files.isFolder(folder / "assets");
}

std::shared_ptr<const Project> Project::around(const Path& scene, AssetStore& store, Diagnostics& diagnostics) {
    const FileSystem& files = store.files();
    const Path folder = creator::projectFolderOf<Project>(scene, "project.json", store);
    return store.cached<Project>(folder, diagnostics, [&](Diagnostics& own) {
        return readProject(files.fromWorkingFolder(folder), store, own);
    });
}

}  // namespace quadshot::creator2
