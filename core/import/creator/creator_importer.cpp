#include "core/import/creator/creator_importer.h"

#include <fmt/core.h>

#include "core/import/creator/asset_index.h"
#include "core/import/creator/timeline.h"
#include "core/import/framing.h"
#include "core/ui/arrange.h"
#include "core/ui/layer_passes.h"
#include "core/ui/off_screen.h"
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

/// A size is the Canvas that a framed prefab stands on, while a device shows the game's own Canvas.
bool sizeIsDesign(const ui::Document& document, const Settings& settings) {
    return isFramed(settings) && document.isPrefab && !settings.device;
}

ui::Screen fitToScreen(ui::Document& document, const Settings& settings) {
    if (sizeIsDesign(document, settings) && settings.size) document.design.size = settings.size->vector();
    ui::Screen screen = ui::Screen::fit(document, settings.size);
    screen.background = settings.background.value_or(black);
    screen.insets = settings.safeArea.value_or(ui::Insets{});
    const Vec2 safe = screen.frame.vector() - screen.insets.low - screen.insets.high;
    if (safe.x < 1 || safe.y < 1)
        throw InputError({document.file}, fmt::format("the insets of the safe area leave nothing of the {} x {} frame",
                                                      screen.frame.width, screen.frame.height));
    return screen;
}

/// No clip plays here, as a panel that slides in would be off any screen.
ui::ScreenItems placeOnScreen(ui::Document document, const CreatorImporter& editor, const ImportRequest& request,
                              const Settings& settings) {
    const ui::Screen screen = fitToScreen(document, settings);
    return ui::placeOnScreen(document, screen, editor.placeTexts(document, request, settings));
}

void checkWhatIsOffScreen(const ui::Document& document, const CreatorImporter& editor, const ImportRequest& request,
                          const Settings& settings) {
    if (!(settings.size || settings.safeArea) || !request.diagnostics.wants(Warning::OffScreen)) return;
    if (settings.size && sizeIsDesign(document, settings)) return;
    Settings asDesigned = settings;
    asDesigned.size.reset();
    asDesigned.safeArea.reset();
    const bool hasInsets = settings.safeArea.value_or(ui::Insets{}) != ui::Insets{};
    if (!hasInsets && (!settings.size || settings.size->vector() == editor.designSizeOf(document))) return;
    const ui::ScreenItems shown = placeOnScreen(document, editor, request, settings);
    // Most screens cut nothing off, and are spared the second layout.
    if (ui::hasItemOffScreen(shown))
        ui::warnOfItemsOffScreen(document, placeOnScreen(document, editor, request, asDesigned), shown,
                                 request.diagnostics);
}

void noteGuessedSize(const ui::Document& document, const Settings& settings, Diagnostics& diagnostics) {
    if (!document.isDesignGuessed || document.hasOwnDesign || settings.size) return;
    const auto hasCanvas = [&](NodeId id) { return document[id].find<ui::Canvas>() != nullptr; };
    if (std::ranges::any_of(document.activeNodes(), hasCanvas)) return;
    diagnostics.note(Warning::GuessedSize, {document.file},
                     fmt::format("the project has no settings folder, so the design size of {} x {} is a guess; "
                                 "--size gives another",
                                 document.design.size.x, document.design.size.y));
}

void takeRulesOfPlatform(ui::Document& document, const Settings& settings) {
    if (settings.platform == Platform::Native) document.features.layersScript = false;
    if (settings.platform == Platform::Native && document.features.nativeRenderer && document.engine->native != nullptr)
        document.engine = document.engine->native;
}

}  // namespace

void layOutUntilAtRest(ui::Document& document, ui::RendererLowering& labels, const std::vector<NodeId>& nodes,
                       AlignedFirst first) {
    const std::vector<NodeId> innermostFirst(nodes.rbegin(), nodes.rend());
    const std::vector<NodeId> following = ui::withWidgetsThatFollow(document, nodes);
    ui::repeatUntilAtRest(document, nodes, [&](int frame) {
        ui::applyAll<ui::Widget>(document, frame == 0 && first == AlignedFirst::AllWidgets ? nodes : following);
        for (const NodeId id : nodes) labels.sizeLabel(id);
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
        if (const std::optional<ui::DesignResolution> usual = usualDesign(request)) {
            document.design = *usual;
            document.isDesignGuessed = false;
        }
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

SceneDescription CreatorImporter::describe(const std::shared_ptr<ui::Document>& shared, const ImportRequest& request,
                                           const Settings& settings, const std::function<void()>& whenLaidOut) const {
    ui::Document& document = *shared;
    checkWhatIsOffScreen(document, *this, request, settings);
    takeRulesOfPlatform(document, settings);
    noteGuessedSize(document, settings, request.diagnostics);
    const ui::Screen screen = fitToScreen(document, settings);
    auto lowering = std::make_unique<ui::Lowering>(document, request.store, request.diagnostics, request.config.fonts);
    const Platform platform = settings.platform.value_or(Platform::Web);
    lowering->setPlatform(nameOf(platform));
    ClipPlayback playback(document, *this, *lowering, screen, settings.clips.value_or(true));
    whenLaidOut();
    SceneDescription scene = lowerWithTimeline(shared, std::move(playback), std::move(lowering), screen);
    if (document.features.layersScript) ui::applyLayerPasses(document, scene);
    framePrefab(scene, screen, {.moves = isFramed(settings), .grows = isFramed(settings) && !settings.size},
                request.diagnostics);
    // Only browsers keep their images in memory, which the atlas needs.
    scene.dynamicAtlas = document.features.dynamicAtlas && document.dynamicAtlas.value_or(platform == Platform::Web);
    return scene;
}

}  // namespace quadshot
