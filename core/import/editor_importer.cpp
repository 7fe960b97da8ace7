#include "core/import/editor_importer.h"

namespace quadshot {

ImportedScene EditorImporter::import(const ImportRequest& request) const {
    const Settings given = request.settings();
    ui::Document document = read(request);
    const ui::Screen screen = ui::Screen::fit(document, given.size);
    ui::Lowering lowering(document, request.store, request.diagnostics, request.config.fonts);
    solveLayout(document, lowering);

    ImportedScene scene{std::move(lowering).finish(screen), {}};
    scene.settings.size = screen.frame;
    scene.settings.dynamicAtlas = scene.description.dynamicAtlas = given.dynamicAtlas.value_or(true);
    return scene;
}

}  // namespace quadshot
