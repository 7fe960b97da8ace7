#pragma once

#include "core/import/editor_importer.h"
#include "core/ui/lowering.h"

namespace quadshot {

/// Takes a document to the screen as Creator 2 and 3 do.
class CreatorImporter : public EditorImporter {
public:
    std::string identityOf(const Path& file, const AssetStore& store) const final;
    OpenedDocument open(const ImportRequest& request) const final;
    ui::AssetRef<ui::FrameAsset> readFrame(const ImportRequest& request, const std::string& name) const final {
        return assetsAround(request)->frameInFile(request.file, name);
    }
    Vec2 designSizeOf(const ui::Document& document) const final { return ui::designOf(document).size; }
    std::vector<ui::PlacedText> placeTexts(ui::Document& document, const ImportRequest& request,
                                           const Settings& settings) const final;
    SceneDescription describe(const std::shared_ptr<ui::Document>& shared, const ImportRequest& request,
                              const Settings& settings, const std::function<void()>& whenLaidOut) const final;

    /// Runs the engine's first frames, in which one node's new size moves others, until nothing changes.
    virtual void solveLayout(ui::Document& document, ui::Lowering& lowering, const ui::Screen& screen) const = 0;

protected:
    /// Where each scene has a design resolution of its own, this gives the one that most scenes of the project have.
    virtual std::optional<ui::DesignResolution> usualDesign(const ImportRequest& /*request*/) const { return {}; }
};

/// After the first frame, only the Widgets that follow their target are aligned.
enum class AlignedFirst : std::uint8_t { AllWidgets, WidgetsThatFollow };

/// Runs Widgets, labels and Layouts for frame after frame, until nothing changes.
void layOutUntilAtRest(ui::Document& document, ui::RendererLowering& labels, const std::vector<NodeId>& nodes,
                       AlignedFirst first);

}  // namespace quadshot
