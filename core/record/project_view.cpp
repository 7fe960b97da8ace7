#include "core/record/project_view.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/import/loader.h"

namespace quadshot::record {
namespace {

bool isSavedTree(const Path& file) {
    const std::string extension = lowerCase(file.extension().string());
    return extension == ".scene" || extension == ".fire" || extension == ".prefab";
}

}  // namespace

Path liveSceneIn(const Path& project, const Dump& dump) {
    return project / "assets" / (dump.isCreator3 ? "(running game).scene" : "(running game).fire");
}

ProjectView::ProjectView(const Dump& dump, const Path& project, const Path& state, AssetStore& store)
    : dump_(dump),
      state_(state),
      store_(store),
      config_(*Loader({}, store.sharedFiles()).configFor(state, repeatedWhenDrawn_)),
      editor_(editorOf(store.files(), liveSceneIn(project, dump))) {
    flags_.scriptsAsClasses = true;
    flags_.language = "saved";
    assets_ = editor_->assetsAround(requestFor(liveSceneIn(project, dump)));
}

ImportRequest ProjectView::requestFor(const Path& file, const Json* contents) {
    return {file, flags_, config_, store_, repeatedWhenDrawn_, nullptr, contents};
}

std::optional<ProjectAssets::Place> ProjectView::sceneOfSameName() const {
    std::vector<Path> scenes = assets_->filesEndingIn(dump_.isCreator3 ? ".scene" : ".fire");
    std::erase_if(scenes, [&](const Path& file) { return file.stem() != dump_.json["sceneName"].text(); });
    return scenes.size() == 1 ? std::optional(ProjectAssets::Place{scenes[0]}) : std::nullopt;
}

const ui::Document* ProjectView::saved(const std::string& uuid) {
    const auto [entry, isNew] = saved_.try_emplace(uuid);
    std::optional<ProjectAssets::Place> place = isNew ? assets_->placeOf(uuid) : std::nullopt;
    if (isNew && !place && uuid == dump_.scene) place = sceneOfSameName();
    if (place && isSavedTree(place->file) && files().exists(place->file) && editorOf(files(), place->file) == editor_)
        entry->second = editor_->read(requestFor(place->file));
    return entry->second ? &*entry->second : nullptr;
}

const ui::Document& ProjectView::savedScene() {
    const ui::Document* scene = saved(dump_.scene);
    if (scene != nullptr && !scene->isPrefab) return *scene;
    throw InputError(
        {dump_.file},
        fmt::format(
            "the project has no scene {} with the uuid {}; the build is older than the project, or of another one",
            inQuotes(dump_.json["sceneName"].text()), inQuotes(dump_.scene)));
}

std::string ProjectView::nameOfFile(const Path& file) {
    std::string name =
        files().entryPath(file).lexically_relative(files().realPath(state_.parent_path())).generic_string();
    if (const std::string& uuid = assets_->uuidOfFile(file); !uuid.empty()) uuids_[name] = uuid;
    return name;
}

std::string ProjectView::nameOf(const std::string& uuid) {
    const ProjectAssets::Place place = assets_->placeOf(uuid).value();
    return nameOfFile(place.file) + (place.part.empty() ? "" : '#' + place.part);
}

std::string ProjectView::nameOfBuiltIn(std::string_view shown, const std::string& uuid) {
    std::string name = std::string(BuiltinArt::prefix).append(shown);
    uuids_[name] = uuid;
    return name;
}

}  // namespace quadshot::record
