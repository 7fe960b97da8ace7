#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/assets/asset_store.h"
#include "core/import/config.h"
#include "core/import/importer.h"
#include "core/import/references.h"
#include "core/runtime/director.h"
#include "core/scene/skip_cause.h"

namespace quadshot {

class ProjectAssets;

struct SkippedNode {
    std::string path;
    std::string reason;
    TextPosition writtenAt{};
    SkipCause cause = SkipCause::Marked;

    bool isBrokenAsset() const { return cause == SkipCause::BrokenAsset; }
};

/// This is a scene that is ready to run.
struct LoadedScene {
    LoadedScene(SceneDescription described, Settings merged, Diagnostics& diagnostics,
                std::shared_ptr<const ui::Document> laidOut = {});

    SceneDescription description;
    /// It is as the last of the frames shows it, and null for a file in the scene format.
    std::shared_ptr<const ui::Document> document;
    /// These come from the flags, the scene and quadshot.json together.
    Settings settings;
    /// These are the changes that the settings ask of a build.
    Changes changes;
    Director director;
    std::vector<SkippedNode> skipped;
    /// It is empty until followReferences() has run.
    std::vector<BrokenReference> brokenReferences;
    Diagnostics& reportsTo;
    /// No frame was asked for, so `settings` has the later one at which the scene has settled.
    bool isSettled = false;

    /// Writes the scene in the scene format, with paths that are relative to `folder`, and with what the settings
    /// change.
    Json write(const FileSystem& files, const Path& folder) const;

    FrameNumbers frames() const { return settings.frames.value_or(FrameNumbers{0}); }
    /// Gives the frame that the golden with this number shows. That of a settled frame has the plain name of frame 0.
    int frameOfGolden(int number) const { return isSettled && !settings.golden.frames ? frames()[0] : number; }
    const NodePaths& paths() const { return director.stage().context.paths; }
};

/// Opens scenes of any format, and keeps what they share: assets, Creator projects and quadshot.json files.
class Loader {
public:
    explicit Loader(const std::optional<Path>& assetRoot = {},
                    std::shared_ptr<const FileSystem> files = std::make_shared<Disk>())
        : assets_(assetRoot, std::move(files)) {}

    /// Commands that paint call this. An image whose pixels are damaged then skips its nodes, where it would stop the
    /// painting.
    void decodeImagesOnLoad() { assets_.decodesOnLoad = true; }

    /// Commands that open a scene several times in a row call this. Its files are then read once.
    void keepLastDocument();

    /// If set, load() calls it when it knows the scene and has not yet built the nodes.
    std::function<void(const SceneDescription&)> beforeBuilding;

    const FileSystem& files() const { return assets_.files(); }
    const AssetStore& assets() const { return assets_; }
    AssetStore& store() { return assets_; }

    /// Gives the nearest quadshot.json above the scene, or the defaults for the working folder.
    std::shared_ptr<const Config> configFor(const Path& scene, Diagnostics& diagnostics);

    /// Gives the importer that takes the file, or null.
    const Importer* findImporter(const Path& file) const;
    /// Gives the importer that load() uses.
    const Importer& importerFor(const Path& scene) const;
    /// Gives the folders in which a project of some editor has its scenes, so that a search goes on only there. Any
    /// other folder has none.
    std::vector<Path> sceneFolders(const Path& folder) const;
    /// Returns false for another kind of file with a scene's extension, such as an atlas. A file that does not parse
    /// throws.
    bool isScene(const Path& file);
    /// Gives what stays the same when the file is renamed or moved. It is empty if the file has nothing of the kind.
    std::string identityOf(const Path& file) const { return importerFor(file).identityOf(file, assets_); }
    /// Gives the assets of the project that holds an editor's file. Gives null for an editor whose assets have no
    /// uuids.
    std::unique_ptr<ProjectAssets> assetsAround(const Path& file);
    /// Gives the settings that load() would run the scene with, without reading its nodes.
    Settings settingsFor(const Path& scene, const Settings& flags, Diagnostics& diagnostics);

    /// The result reports to `diagnostics`, and uses this loader's assets, for as long as it runs.
    LoadedScene load(const Path& scene, const Settings& flags, Diagnostics& diagnostics);
    /// Does the same, with `config` in the place of the scene's own quadshot.json.
    LoadedScene load(const Path& scene, const Settings& flags, const Config& config, Diagnostics& diagnostics);
    /// Asks for all the files that load() would, and throws as it would, but builds nothing and decodes no image.
    void readFilesOf(const Path& scene, const Settings& flags);

private:
    ImportRequest requestFor(const Path& scene, const Settings& flags, const Config& config, Diagnostics& diagnostics);

    AssetStore assets_;
    /// Finding one out can mean reading the file.
    mutable std::unordered_map<std::string, std::pair<const Importer*, FileNotes>> importers_;
    std::shared_ptr<DocumentCache> lastDocument_;
};

}  // namespace quadshot
