#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/analysis/guards.h"
#include "core/import/loader.h"
#include "core/import/project_writer.h"

namespace quadshot {

/// This holds all that it takes to open a scene again, perhaps with edits to its files.
struct SceneFiles {
    Path scene;
    Settings flags;
    std::optional<Path> assetRoot;
    std::shared_ptr<const EditedFiles> files;
    /// See Loader::decodeImagesOnLoad().
    bool decodesImages = false;
    /// The scenes of one run share it.
    std::shared_ptr<ProjectUses> uses = std::make_shared<ProjectUses>();
    /// If it is set, it has read from `files`, and a FileEditor takes over what it knows.
    const AssetStore* opened = nullptr;
    /// These images need not be decoded again to find out whether they are damaged. It may be null.
    std::shared_ptr<std::set<Path>> soundImages{};
};

/// Gives the real paths of the files that differ.
std::vector<Path> changedBetween(const EditedFiles& one, const EditedFiles& other);

/// `earlier` has read another version of the project. The store takes over all that the `changed` files leave as it
/// was.
void inheritUnchanged(AssetStore& store, const AssetStore& earlier, std::span<const Path> changed);

/// This is a scene at one frame, with a loader of its own. Its warnings go nowhere.
class ReopenedScene {
public:
    /// See inheritUnchanged() for the last two.
    ReopenedScene(const SceneFiles& from, int frame, const AssetStore* earlier = nullptr,
                  std::span<const Path> changed = {});

    const LoadedScene& scene() const { return scene_; }
    const AssetStore& store() const { return loader_.assets(); }
    const DrawList& list() const { return scene_.director.frame().list; }

private:
    LoadedScene load(const SceneFiles& from, const AssetStore* earlier, std::span<const Path> changed);

    Diagnostics discarded_;
    Loader loader_;
    LoadedScene scene_;
};

/// Tries edits on the files of a scene, in memory.
class FileEditor {
public:
    /// `scene` was opened from `files`.
    FileEditor(const LoadedScene& scene, SceneFiles files);
    FileEditor(const FileEditor&) = delete;
    FileEditor& operator=(const FileEditor&) = delete;

    Guards guardsOf(const LoadedScene& scene);
    /// Returns false for a scene whose importer writes no files.
    bool canWrite() const { return writer_ != nullptr; }
    bool canWrite(const ui::Edit& edit);
    /// Gives nothing if the edits cannot all be written.
    std::optional<SceneFiles> apply(std::span<const ui::Edit> edits);
    /// `edited` comes from apply().
    std::size_t countDrawCalls(const SceneFiles& edited, int frame);

private:
    SceneFiles files_;
    AssetStore store_;
    std::unique_ptr<ProjectWriter> writer_;
    /// This is the last scene for which the whole project had to be read again. Later edits often add the same files.
    std::unique_ptr<ReopenedScene> reread_;
    std::shared_ptr<const EditedFiles> rereadFiles_;
};

}  // namespace quadshot
