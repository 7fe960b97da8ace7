#include "core/import/editor_importer.h"

namespace quadshot {

ImportedScene EditorImporter::import(const ImportRequest& request) const {
    const Settings given = request.settings();
    ui::Document document = read(request);
    const ui::Screen screen = ui::Screen::fit(document, given.size);
    ui::Lowering lowering(document, request.store, request.diagnostics, request.config.fonts);
    solveLayout(document, lowering, screen);

    ImportedScene scene{std::move(lowering).finish(screen), {}};
    scene.settings.size = screen.frame;
    scene.description.platform = nameOf(given.platform.value_or(Platform::Web));
    // Only browsers keep their images in memory, which the atlas needs.
    const bool packsByDefault = document.dynamicAtlas.value_or(given.platform.value_or(Platform::Web) == Platform::Web);
    scene.settings.dynamicAtlas = scene.description.dynamicAtlas = given.dynamicAtlas.value_or(packsByDefault);
    return scene;
}

}  // namespace quadshot
