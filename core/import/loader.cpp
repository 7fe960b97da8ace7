#include "core/import/loader.h"

#include <fmt/core.h>

#include "core/import/auto_atlas_notes.h"
#include "core/import/document_importer.h"
#include "core/import/editor_importer.h"
#include "core/import/scene_writer.h"
#include "core/ui/document_timeline.h"

namespace quadshot {
namespace {

/// Hidden nodes are left out, as the engine would not draw them either.
std::vector<SkippedNode> findSkipped(const Stage& stage) {
    std::vector<SkippedNode> skipped;
    for (NodeId id = 0; id < stage.tree.size();) {
        const NodeDescription& node = *stage.tree[id].description;
        const bool startsHidden = !node.visible || (node.color.a == 0 && stage.context.engine.skipsTransparentSubtrees);
        const bool isHidden = startsHidden && !(node.extras && node.extras->appearsLater);
        if (!isHidden && node.extras && !node.extras->skipped.empty())
            skipped.push_back(
                {stage.context.paths.of(id), node.extras->skipped, node.writtenAt, node.extras->skipCause});
        id = isHidden ? stage.tree[id].subtreeEnd : id + 1;
    }
    return skipped;
}

void warnOfLoosenedBudget(const ImportRequest& request, Budget written) {
    const auto& flagged = request.flags.budget.caps;
    if (flagged.empty()) return;
    written.fillFrom(request.config.settingsFor(request.store.files().entryPath(request.file)).budget);
    for (const auto& [name, given] : flagged) {
        const auto replaced = written.caps.find(name);
        if (replaced == written.caps.end() || replaced->second.max >= given.max) continue;
        request.diagnostics.warn(Warning::LoosenedBudget, replaced->second.writtenAt,
                                 fmt::format("{} {} loosens this budget of {}",
                                             name == "drawCalls" ? "--max-draw-calls" : "--max-texture-bytes",
                                             given.max, replaced->second.max));
    }
}

/// It is empty if no quadshot.json is in the folder or above it. Each scene asks several times, so the store keeps it.
Path nearestConfigFolder(const Path& folder, AssetStore& store) {
    struct ConfigFolder {
        Path path;
    };
    const auto find = [&](Diagnostics& /*own*/) {
        // A link that leads nowhere is an error, or all the budgets would go in silence.
        if (store.files().exists(folder / Config::fileName) || store.files().isLink(folder / Config::fileName))
            return ConfigFolder{folder};
        return ConfigFolder{folder.has_relative_path() ? nearestConfigFolder(folder.parent_path(), store) : Path()};
    };
    Diagnostics none;
    return store.cached<ConfigFolder>(folder, none, find)->path;
}

}  // namespace

LoadedScene::LoadedScene(SceneDescription described, Settings merged, Diagnostics& diagnostics,
                         std::shared_ptr<const ui::Document> laidOut)
    : description(std::move(described)),
      document(std::move(laidOut)),
      settings(std::move(merged)),
      changes{.dynamicAtlas = settings.dynamicAtlas,
              .usesPackedPages = settings.autoAtlas,
              .layeredPaths = settings.layered.value_or(std::vector<std::string>{}),
              .shownPaths = document ? std::vector<std::string>{} : settings.shown},
      director(description, changes, diagnostics),
      skipped(findSkipped(director.stage())),
      reportsTo(diagnostics) {
    isSettled = !settings.frames && description.playback.settledFrame > 0;
    if (isSettled) settings.frames = {description.playback.settledFrame};
    if (const auto* timeline = dynamic_cast<const ui::DocumentTimeline*>(description.timeline.get()))
        document = timeline->documentAt(frames().back());
    director.batching = settings.batching.value_or(Batching::Engine);
    for (const SkippedNode& node : skipped)
        diagnostics.warn(Warning::Skipped, {description.file, node.writtenAt, node.path}, "skipped: " + node.reason);
    noteAutoAtlases(*this);
}

Json LoadedScene::write(const FileSystem& files, const Path& folder) const {
    WriteOptions options{.folder = folder, .dynamicAtlas = director.stage().context.binder.usesDynamicAtlas()};
    options.usesPackedPages = director.stage().context.binder.usesPackedPages();
    for (const std::string& path : changes.layeredPaths)
        options.layered.insert(director.stage().tree[director.findNode(path, {description.file})].description);
    return writeScene(description, files, options);
}

std::shared_ptr<const Config> Loader::configFor(const Path& scene, Diagnostics& diagnostics) {
    if (const Path folder = nearestConfigFolder(files().entryPath(scene).parent_path(), assets_); !folder.empty()) {
        const Path file = files().fromWorkingFolder(folder / Config::fileName);
        assets_.refuseLinkOutOfRoot(file);
        // The key is the folder, as the patterns start there even if two folders link to one file.
        return assets_.cached<Config>(folder, diagnostics,
                                      [&](Diagnostics& own) { return readConfig(assets_, file, own); });
    }
    return std::make_shared<Config>(Config::defaultsIn(files().realPath(".")));
}

const Importer* Loader::findImporter(const Path& file) const {
    const std::string key = file.native().substr(file.native().starts_with("./") ? 2 : 0);
    if (const auto known = importers_.find(key); known != importers_.end()) {
        repeatNotes(files(), known->second.second);
        return known->second.first;
    }
    const Importer* taker = nullptr;
    const FileNotes notes = takeNotes(files(), [&] {
        const auto found =
            std::ranges::find_if(importers(), [&](const Importer* each) { return each->takes(files(), file); });
        if (found != importers().end()) taker = *found;
    });
    if (taker != nullptr) importers_[key] = {taker, notes};
    return taker;
}

const Importer& Loader::importerFor(const Path& scene) const {
    const Importer* importer = findImporter(scene);
    return importer != nullptr ? *importer : *importers().back();
}

std::vector<Path> Loader::sceneFolders(const Path& folder) const {
    for (const Importer* importer : importers()) {
        if (std::vector<Path> folders = importer->sceneFolders(files(), folder); !folders.empty()) return folders;
    }
    return {};
}

bool Loader::isScene(const Path& file) {
    Diagnostics discarded;
    return importerFor(file).isScene({file, {}, *configFor(file, discarded), assets_, discarded});
}

std::unique_ptr<ProjectAssets> Loader::assetsAround(const Path& file) {
    const auto* editor = dynamic_cast<const EditorImporter*>(findImporter(file));
    if (editor == nullptr) return nullptr;
    // Loading the file reports what is wrong with its project.
    Diagnostics discarded;
    return editor->assetsAround({file, {}, {}, assets_, discarded});
}

Settings Loader::settingsFor(const Path& scene, const Settings& flags, Diagnostics& diagnostics) {
    const auto config = configFor(scene, diagnostics);
    const ImportRequest request{scene, flags, *config, assets_, diagnostics};
    return request.settings(importerFor(scene).readSettings(request));
}

void Loader::keepLastDocument() {
    if (!lastDocument_) lastDocument_ = std::make_shared<DocumentCache>();
}

ImportRequest Loader::requestFor(const Path& scene, const Settings& flags, const Config& config,
                                 Diagnostics& diagnostics) {
    constexpr std::size_t imageBytesKept = 16 << 20;
    assets_.trim(imageBytesKept);
    ImportRequest request{scene, flags, config, assets_, diagnostics};
    const Settings given = request.settings();
    diagnostics.setLevels(given.warnings);
    if (given.hidden.value_or(false) || given.languages) keepLastDocument();
    request.cache = lastDocument_.get();
    return request;
}

void Loader::readFilesOf(const Path& scene, const Settings& flags) {
    Diagnostics discarded;
    const auto config = configFor(scene, discarded);
    const bool decodes = std::exchange(assets_.decodesOnLoad, false);
    try {
        importerFor(scene).import(requestFor(scene, flags, *config, discarded));
    } catch (...) {
        assets_.decodesOnLoad = decodes;
        throw;
    }
    assets_.decodesOnLoad = decodes;
}

LoadedScene Loader::load(const Path& scene, const Settings& flags, Diagnostics& diagnostics) {
    return load(scene, flags, *configFor(scene, diagnostics), diagnostics);
}

LoadedScene Loader::load(const Path& scene, const Settings& flags, const Config& config, Diagnostics& diagnostics) {
    const ImportRequest request = requestFor(scene, flags, config, diagnostics);
    ImportedScene imported = importerFor(scene).import(request);
    warnOfLoosenedBudget(request, imported.settings.budget);
    if (beforeBuilding) beforeBuilding(imported.description);
    return {std::move(imported.description), request.settings(imported.settings), diagnostics,
            std::move(imported.document)};
}

}  // namespace quadshot
