#include "core/import/creator3/creator3_importer.h"

#include "core/base/text.h"
#include "core/draw/engines/creator3.h"
#include "core/import/creator/creator_importer.h"
#include "core/import/creator/last_parsed.h"
#include "core/import/creator/reference_graph.h"
#include "core/import/creator/saved_links.h"
#include "core/import/creator3/assets.h"
#include "core/import/creator3/load_order.h"
#include "core/import/creator3/node_reader.h"
#include "core/import/creator3/project_writer.h"
#include "core/ui/setters.h"
#include "core/ui/tiled_map.h"

namespace quadshot::creator3 {
namespace {

/// A live tree is in the forms of its engine's version, which the first of its entries gives as a meta would.
Json metaOf(const ImportRequest& request) {
    if (request.isLiveTree()) return request.contents->at(0);
    const Path meta = request.file.string() + ".meta";
    return request.store.files().exists(meta) ? creator::readOrWarn(meta, request.store, request.diagnostics) : Json();
}

/// A camera that clears with the sky draws it only if the scene has one.
void findSky(ui::Document& document, const creator::SavedFile& file) {
    const Json& globals = file.entry(file.entry(creator::rootReferenceOf(file))["_globals"]);
    const bool hasSky = file.entry(creator::savedField(globals, "skybox"))["_enabled"].boolean();
    for (NodeId id = 0; id < document.size(); ++id) {
        auto* camera = document[id].findAny<ui::Camera>();
        if (camera == nullptr || !camera->showsSky) continue;
        camera->showsSky = hasSky;
    }
}

class Creator3Importer : public CreatorImporter {
public:
    bool takes(const FileSystem& files, const Path& file) const override {
        const std::string extension = lowerCase(file.extension().string());
        if (extension != ".prefab") return extension == ".scene";
        // Creator 2 has prefabs too.
        return Project::holds(files, file);
    }

    std::vector<Path> sceneFolders(const FileSystem& files, const Path& folder) const override {
        return Project::assetFolders(files, folder);
    }

    ui::Document read(const ImportRequest& request) const override {
        const creator::SavedFile file = creator::parseAndKeep(request);
        creator::rootReferenceOf(file);
        if (!request.isLiveTree()) creator::warnOfShiftedLinks(file, request.diagnostics);
        const auto project = Project::around(request.file, request.store, request.diagnostics);
        ui::Document document(request.file.string(), creator3Profile);
        document.isPrefab = creator::isPrefab(file);
        document.features = project->features;
        document.design = project->design;
        document.isDesignGuessed = !project->hasSettingsFolder;
        document.vertexBufferSize = project->vertexBufferSize;
        document.dynamicAtlas = project->dynamicAtlas;

        Assets assets(project->assets, request.store);
        creator::ScriptClasses scripts(project->assets, request.store, request.config,
                                       request.settings().scriptsAsClasses.value_or(true));
        ObjectGraph graph(document, assets, request.diagnostics);
        const Json meta = metaOf(request);
        graph.read(file, meta["uuid"].text(), versionIn(meta));
        for (const ObjectGraph::Object* object : graph.nodes())
            readNode(document[object->node], graph, *object, *project, {assets, scripts, document.features});
        findSky(document, file);
        if (!request.isLiveTree()) ui::buildTiledMaps(document);
        if (request.isLiveTree()) ui::stopRecordedClips(document);
        return document;
    }

    std::unique_ptr<ProjectAssets> assetsAround(const ImportRequest& request) const override {
        // The store keeps the project.
        return std::make_unique<Assets>(Project::around(request.file, request.store, request.diagnostics)->assets,
                                        request.store);
    }

    std::unique_ptr<ReferenceGraph> referencesAround(const ImportRequest& request) const override {
        const auto project = Project::around(request.file, request.store, request.diagnostics);
        return creator::makeReferenceGraph(std::make_unique<Assets>(project->assets, request.store),
                                           project->folder / "extensions");
    }

    std::unique_ptr<ProjectWriter> makeWriter(const Path& scene, AssetStore& store) const override {
        return makeProjectWriter(scene, store);
    }

    void solveLayout(ui::Document& document, ui::Lowering& lowering, const ui::Screen& screen) const override {
        runFirstFrames(document, lowering, screen);
    }
};

}  // namespace

const Importer& importer() {
    static const Creator3Importer instance;
    return instance;
}

}  // namespace quadshot::creator3
