#include "core/analysis/scene_files.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/import/atlas_folders.h"
#include "core/import/editor_importer.h"

namespace quadshot {
namespace {

/// A scene or a prefab is read by itself, but a .meta file or a setting bears on the whole project.
bool keepsProject(std::span<const Path> changed) {
    return std::ranges::all_of(changed, isSceneOrPrefab);
}

}  // namespace

std::vector<Path> changedBetween(const EditedFiles& one, const EditedFiles& other) {
    std::vector<Path> changed;
    for (const auto& [path, file] : other.edited()) {
        const auto was = one.edited().find(path);
        if (was == one.edited().end() || was->second.text.after() != file.text.after()) changed.push_back(path);
    }
    for (const auto& [path, file] : one.edited()) {
        if (!other.edited().contains(path)) changed.push_back(path);
    }
    return changed;
}

void inheritUnchanged(AssetStore& store, const AssetStore& earlier, std::span<const Path> changed) {
    const bool isAllStale = !keepsProject(changed);
    store.inherit(earlier, [&](const Path& file) { return isAllStale || std::ranges::count(changed, file) > 0; });
}

ReopenedScene::ReopenedScene(const SceneFiles& from, int frame, const AssetStore* earlier,
                             std::span<const Path> changed)
    : loader_(from.assetRoot, from.files), scene_(load(from, earlier, changed)) {
    scene_.director.advanceTo(frame);
}

LoadedScene ReopenedScene::load(const SceneFiles& from, const AssetStore* earlier, std::span<const Path> changed) {
    if (earlier != nullptr) inheritUnchanged(loader_.store(), *earlier, changed);
    if (from.decodesImages) loader_.decodeImagesOnLoad();
    if (from.soundImages) loader_.store().soundImages = from.soundImages;
    return loader_.load(from.scene, from.flags, discarded_);
}

FileEditor::FileEditor(const LoadedScene& scene, SceneFiles files)
    : files_(std::move(files)), store_(files_.assetRoot, files_.files) {
    if (const AssetStore* opened = std::exchange(files_.opened, nullptr))
        store_.inherit(*opened, [](const Path& /*file*/) { return false; });
    if (!scene.document) return;
    // For a state, this is the editor's file that it opens.
    const Path saved = (*scene.document)[ui::Document::top].origin.object.location().file;
    if (const EditorImporter* editor = editorOf(store_.files(), saved)) writer_ = editor->makeWriter(saved, store_);
}

Guards FileEditor::guardsOf(const LoadedScene& scene) {
    if (!scene.document) return Guards(scene);
    const Path saved = (*scene.document)[ui::Document::top].origin.object.location().file;
    return {scene, *files_.uses->around(saved, store_), store_.files()};
}

bool FileEditor::canWrite(const ui::Edit& edit) {
    return writer_ && writer_->write({&edit, 1});
}

std::optional<SceneFiles> FileEditor::apply(std::span<const ui::Edit> edits) {
    const std::optional<FileSplices> splices = writer_ ? writer_->write(edits) : std::nullopt;
    if (!splices) return std::nullopt;
    SceneFiles edited = files_;
    edited.files = files_.files->with(*splices);
    return edited.files ? std::optional(std::move(edited)) : std::nullopt;
}

std::size_t FileEditor::countDrawCalls(const SceneFiles& edited, int frame) {
    const std::vector<Path> changed = changedBetween(*files_.files, *edited.files);
    if (keepsProject(changed)) return ReopenedScene(edited, frame, &store_, changed).list().draws.size();
    if (reread_) {
        const std::vector<Path> since = changedBetween(*rereadFiles_, *edited.files);
        if (keepsProject(since)) return ReopenedScene(edited, frame, &reread_->store(), since).list().draws.size();
    }
    reread_ = std::make_unique<ReopenedScene>(edited, frame, &store_, changed);
    rereadFiles_ = edited.files;
    return reread_->list().draws.size();
}

}  // namespace quadshot
