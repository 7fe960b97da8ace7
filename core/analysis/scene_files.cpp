#include "core/analysis/scene_files.h"

#include <utility>

#include "core/import/editor_importer.h"

namespace quadshot {

ReopenedScene::ReopenedScene(const SceneFiles& from, int frame)
    : loader_(from.assetRoot, from.files), scene_(load(from)) {
    scene_.director.advanceTo(frame);
}

LoadedScene ReopenedScene::load(const SceneFiles& from) {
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

}  // namespace quadshot
