#include "core/import/creator/creator_importer.h"

#include "core/import/creator/asset_index.h"
#include "core/import/creator/timeline.h"
#include "core/import/framing.h"
#include "core/ui/arrange.h"
#include "core/ui/setters.h"

namespace quadshot {
namespace {

/// A dialog is often saved in the state that its script opens it from.
void unhide(ui::Document& document, NodeId id) {
    ui::Node& root = document[id];
    root.active = true;
    if (root.opacity() == 0) ui::setOpacity(document, id, 255);
    if (root.scale.x == 0 || root.scale.y == 0) root.scale = Vec3(1);
}

bool isFramed(const Settings& settings) {
    return settings.framing.value_or(Framing::Auto) == Framing::Auto;
}

ui::Screen fitToScreen(ui::Document& document, const Settings& settings) {
    if (isFramed(settings) && document.isPrefab && settings.size) document.design.size = settings.size->vector();
    ui::Screen screen = ui::Screen::fit(document, settings.size);
    screen.background = settings.background.value_or(black);
    return screen;
}

}  // namespace

void layOutUntilAtRest(ui::Document& document, ui::Lowering& lowering, const std::vector<NodeId>& nodes,
                       AlignedFirst first) {
    const std::vector<NodeId> innermostFirst(nodes.rbegin(), nodes.rend());
    const std::vector<NodeId> following = ui::withWidgetsThatFollow(document, nodes);
    ui::repeatUntilAtRest(document, nodes, [&](int frame) {
        ui::applyAll<ui::Widget>(document, frame == 0 && first == AlignedFirst::AllWidgets ? nodes : following);
        lowering.sizeLabels(nodes);
        // Containers grow from the inside out, and children shrink from the outside in.
        ui::applyAll<ui::Layout>(document, innermostFirst);
        ui::applyAll<ui::Layout>(document, nodes);
    });
}

std::string CreatorImporter::identityOf(const Path& file, const AssetStore& store) const {
    return creator::uuidOf(file, store);
}

OpenedDocument CreatorImporter::open(const ImportRequest& request) const {
    OpenedDocument opened{read(request), this, request.file};
    ui::Document& document = opened.document;
    if (document.isPrefab && isFramed(request.settings())) {
        document.design = usualDesign(request).value_or(document.design);
        for (const NodeId root : document[ui::Document::top].children) unhide(document, root);
    }
    return opened;
}

std::vector<ui::PlacedText> CreatorImporter::placeTexts(ui::Document& document, const ImportRequest& request,
                                                        const Settings& settings) const {
    const ui::Screen screen = fitToScreen(document, settings);
    Diagnostics discarded;
    ui::Lowering lowering(document, request.store, discarded, request.config.fonts);
    solveLayout(document, lowering, screen);
    return ui::placeTexts(document, [&](NodeId id) { return lowering.fitOf(id); });
}

SceneDescription CreatorImporter::describe(ui::Document& document, const ImportRequest& request,
                                           const Settings& settings, const std::function<void()>& whenLaidOut) const {
    const ui::Screen screen = fitToScreen(document, settings);
    ui::Lowering lowering(document, request.store, request.diagnostics, request.config.fonts);
    Timeline timeline(document, *this, lowering, screen, settings);
    whenLaidOut();
    SceneDescription scene = timeline.lower();
    if (timeline.shownDocument) document = std::move(*timeline.shownDocument);
    framePrefab(scene, screen, {.moves = isFramed(settings), .grows = isFramed(settings) && !settings.size},
                request.diagnostics);
    const Platform platform = settings.platform.value_or(Platform::Web);
    scene.platform = nameOf(platform);
    // Only browsers keep their images in memory, which the atlas needs.
    scene.dynamicAtlas = document.dynamicAtlas.value_or(platform == Platform::Web);
    return scene;
}

}  // namespace quadshot
