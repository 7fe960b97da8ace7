#include "core/import/loader.h"

#include "core/base/text.h"
#include "core/import/creator2/converter.h"
#include "core/import/json/scene_reader.h"
#include "core/import/json/scene_writer.h"

namespace quadshot {
namespace {

/// Hidden nodes are left out, as the engine would not draw them either.
std::vector<SkippedNode> findSkipped(const Stage& stage) {
    std::vector<SkippedNode> skipped;
    for (NodeId id = 0; id < stage.tree.size();) {
        const NodeDescription& node = *stage.tree[id].description;
        const bool isHidden = !node.visible || (node.color.a == 0 && stage.context.engine.skipsTransparentSubtrees);
        if (!isHidden && node.extras && !node.extras->skipped.empty())
            skipped.push_back({stage.context.paths.of(id), node.extras->skipped, node.writtenAt});
        id = isHidden ? stage.tree[id].subtreeEnd : id + 1;
    }
    return skipped;
}

}  // namespace

bool isCreatorFile(const Path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".fire" || extension == ".prefab";
}

LoadedScene::LoadedScene(SceneDescription described, Settings merged, Diagnostics& diagnostics)
    : description(std::move(described)),
      settings(std::move(merged)),
      changes{.dynamicAtlas = settings.dynamicAtlas,
              .layeredPaths = settings.layered.value_or(std::vector<std::string>{})},
      director(description, changes, diagnostics),
      skipped(findSkipped(director.stage())) {
    director.batching = settings.batching.value_or(Batching::Engine);
    for (const SkippedNode& node : skipped)
        diagnostics.warn(Warning::NotDrawn, {description.file, node.writtenAt, node.path}, "skipped: " + node.reason);
}

Json LoadedScene::write(const FileSystem& files, const Path& folder) const {
    WriteOptions options{.folder = folder, .dynamicAtlas = director.stage().context.binder.usesDynamicAtlas()};
    for (const std::string& path : changes.layeredPaths)
        options.layered.insert(director.stage().tree[director.findNode(path, {description.file})].description);
    return writeScene(description, files, options);
}

std::shared_ptr<const Config> Loader::configFor(const Path& scene, Diagnostics& diagnostics) {
    for (Path folder = files().entryPath(scene); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (!files().exists(folder / Config::fileName)) continue;
        const Path file = files().fromWorkingFolder(folder / Config::fileName);
        assets_.refuseLinkOutOfRoot(file);
        return assets_.cached<Config>(file, diagnostics,
                                      [&](Diagnostics& own) { return readConfig(files(), file, own); });
    }
    return std::make_shared<Config>(Config::defaultsIn(files().realPath(".")));
}

Json Loader::parse(const Path& scene, Diagnostics& diagnostics) const {
    assets_.requireInsideRoot(scene, {});
    return parseJson(files().read(scene), diagnostics);
}

bool Loader::isScene(const Path& file) const {
    if (isCreatorFile(file)) return true;
    Diagnostics discarded;
    const Json document = parse(file, discarded);
    const bool isStatistics = document.has("scene") && document.has("frames");
    return document.has("root") || (document.has("size") && !isStatistics);
}

Settings Loader::settingsFor(const Path& scene, Settings flags, Diagnostics& diagnostics) {
    if (!isCreatorFile(scene)) {
        const Json document = parse(scene, diagnostics);
        ParseContext context{scene.string(), diagnostics};
        Fields fields(Value(document, context, ""));
        flags.fillFrom(readSceneSettings(fields));
    }
    flags.fillFrom(configFor(scene, diagnostics)->settingsFor(files().entryPath(scene)));
    return flags;
}

Json Loader::convert(const Path& scene, Settings flags, const Path& folder, Diagnostics& diagnostics) {
    const auto config = configFor(scene, diagnostics);
    flags.fillFrom(config->settingsFor(files().entryPath(scene)));
    return creator::convert({scene, parse(scene, diagnostics)},
                            {flags.size, flags.dynamicAtlas.value_or(true),
                             flags.layered.value_or(std::vector<std::string>{}), folder, config->scripts},
                            assets_, diagnostics);
}

LoadedScene Loader::load(const Path& scene, Settings flags, Diagnostics& diagnostics) {
    constexpr std::size_t imageBytesKept = 512 << 20;
    assets_.trim(imageBytesKept);
    const Json document =
        isCreatorFile(scene) ? convert(scene, flags, scene.parent_path(), diagnostics) : parse(scene, diagnostics);
    if (document.at(0).has("__type__")) creator::refuseOtherVersion(scene);
    ParseContext context{scene.string(), diagnostics};
    auto [description, own] = readScene(document, context, assets_, flags.size);
    flags.fillFrom(own);
    flags.fillFrom(configFor(scene, diagnostics)->settingsFor(files().entryPath(scene)));
    return {std::move(description), std::move(flags), diagnostics};
}

}  // namespace quadshot
