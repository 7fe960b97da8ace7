#include "core/import/studio/studio_importer.h"

#include "core/base/text.h"
#include "core/import/editor_importer.h"
#include "core/import/studio/csd_writer.h"
#include "core/import/studio/lowering.h"
#include "core/import/studio/named_files.h"
#include "core/import/studio/resources.h"
#include "core/import/studio/sampling.h"
#include "core/import/studio/tree_builder.h"
#include "core/ui/setters.h"

namespace quadshot::studio {
namespace {

bool hasExtension(const Path& file, std::string_view extension) {
    return lowerCase(file.extension().string()) == extension;
}

class StudioImporter : public EditorImporter {
public:
    bool takes(const FileSystem& /*files*/, const Path& file) const override {
        return hasExtension(file, ".csb") || hasExtension(file, ".csd");
    }

    ui::Document read(const ImportRequest& request) const override { return buildDocument(request); }
    bool canBeAdded(const ui::Document& /*document*/) const override { return true; }
    Vec2 designSizeOf(const ui::Document& document) const override { return savedSizeOf(document); }

    ui::AssetRef<ui::FrameAsset> readFrame(const ImportRequest& request, const std::string& name) const override {
        Resources resources(request.file.parent_path(), request.store, request.diagnostics);
        const std::string file = request.file.filename().string();
        return resources.picture(name.empty() ? Resource{file} : Resource{name, file, true});
    }

    std::vector<ui::PlacedText> placeTexts(ui::Document& document, const ImportRequest& request,
                                           const Settings& settings) const override {
        Diagnostics discarded;
        Lowering lowering(document, request, settings, discarded);
        lowering.layOut();
        return ui::placeTexts(document, [&](NodeId id) { return lowering.fitOf(id); });
    }

    SceneDescription describe(const std::shared_ptr<ui::Document>& document, const ImportRequest& request,
                              const Settings& settings, const std::function<void()>& whenLaidOut) const override {
        auto lowering = std::make_unique<Lowering>(*document, request, settings, request.diagnostics);
        lowering->layOut();
        for (NodeId id = 0; id < document->size(); ++id) ui::restoreHeld(*document, id);
        whenLaidOut();
        return lowerWithTimeline(document, std::move(lowering), settings);
    }

    std::unique_ptr<ReferenceGraph> referencesAround(const ImportRequest& request) const override {
        return makeReferenceGraph(request);
    }

    std::unique_ptr<ProjectWriter> makeWriter(const Path& scene, AssetStore& store) const override {
        return hasExtension(scene, ".csd") ? makeSourceWriter(store) : nullptr;
    }
};

}  // namespace

const Importer& importer() {
    static const StudioImporter instance;
    return instance;
}

}  // namespace quadshot::studio
