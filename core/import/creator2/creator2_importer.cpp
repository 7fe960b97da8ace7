#include "core/import/creator2/creator2_importer.h"

#include "core/base/text.h"
#include "core/import/creator/creator_importer.h"
#include "core/import/creator/reference_graph.h"
#include "core/import/creator2/assets.h"
#include "core/import/creator2/project.h"
#include "core/import/creator2/project_writer.h"
#include "core/import/creator2/tree_reader.h"
#include "core/import/creator2/usual_design.h"
#include "core/ui/arrange.h"

namespace quadshot::creator2 {
namespace {

class Creator2Importer : public CreatorImporter {
public:
    bool takes(const FileSystem& /*files*/, const Path& file) const override {
        const std::string extension = lowerCase(file.extension().string());
        return extension == ".fire" || extension == ".prefab";
    }

    std::vector<Path> sceneFolders(const FileSystem& files, const Path& folder) const override {
        return Project::isAt(files, folder) ? std::vector{folder / "assets"} : std::vector<Path>{};
    }

    ui::Document read(const ImportRequest& request) const override { return readTree(request); }

    std::unique_ptr<ProjectAssets> assetsAround(const ImportRequest& request) const override {
        // The store keeps the project.
        return std::make_unique<Assets>(Project::around(request.file, request.store, request.diagnostics)->assets,
                                        request.store);
    }

    std::unique_ptr<ReferenceGraph> referencesAround(const ImportRequest& request) const override {
        const auto project = Project::around(request.file, request.store, request.diagnostics);
        return creator::makeReferenceGraph(std::make_unique<Assets>(project->assets, request.store),
                                           project->folder / "packages");
    }

    std::unique_ptr<ProjectWriter> makeWriter(const Path& scene, AssetStore& store) const override {
        return makeProjectWriter(scene, store);
    }

    void solveLayout(ui::Document& document, ui::Lowering& lowering, const ui::Screen& screen) const override {
        std::vector<NodeId> nodes = document.activeNodes();
        ui::applySafeAreas(document, nodes, screen);
        ui::applyAll<ui::ToggleContainer>(document, nodes);
        ui::applyAll<ui::PageView>(document, nodes);
        lowering.layOutRichTexts(document.activeNodes());
        nodes = document.activeNodes();
        ui::applyAll<ui::Button>(document, nodes);
        ui::applyAll<ui::Sprite>(document, nodes);
        lowering.sizeSkeletons(nodes);
        lowering.sizeLabels(nodes);
        ui::applyAll<ui::Slider>(document, nodes);

        layOutUntilAtRest(document, lowering.renderers(), nodes, AlignedFirst::AllWidgets);
        for (const NodeId id : nodes) {
            lowering.sizeLabels({&id, 1});
            ui::applyAll<ui::ScrollView>(document, std::array{id});
        }
    }

protected:
    std::optional<ui::DesignResolution> usualDesign(const ImportRequest& request) const override {
        return findUsualDesign(*Project::around(request.file, request.store, request.diagnostics), request.store);
    }
};

}  // namespace

const Importer& importer() {
    static const Creator2Importer instance;
    return instance;
}

}  // namespace quadshot::creator2
