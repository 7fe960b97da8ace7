#include "core/import/document_importer.h"

#include "core/base/text.h"
#include "core/import/editor_importer.h"
#include "core/import/framing.h"
#include "core/import/creator/timeline.h"
#include "core/ui/language.h"
#include "core/ui/node_pattern.h"
#include "core/ui/setters.h"
#include "core/ui/text_checks.h"

namespace quadshot {
namespace {

void show(ui::Document& document, const std::string& path) {
    const ui::NodePattern pattern(path);
    double visited = 0;
    const std::vector<NodeId> nodes = pattern.find(document, ui::Document::top, visited);
    if (nodes.empty())
        throw InputError({document.file},
                         "no node " + inQuotes(path) + " to show: " + pattern.explainMiss(document, ui::Document::top));
    for (const NodeId id : nodes) ui::reveal(document, id);
}

ui::Language readLanguage(const std::string& name, const ImportRequest& request) {
    ui::Language language{.name = name, .textKeys = request.config.textKeys};
    if (name == ui::Language::pseudo) return language;
    const auto known = request.config.languages.find(name);
    if (known == request.config.languages.end()) {
        throw InputError({request.file.string()}, "no language " + inQuotes(name) +
                                                      R"( is in "languages" of its quadshot.json)" +
                                                      didYouMean(name, request.config.languageNames()));
    }
    const Path& file = known->second;
    request.store.requireInsideRoot(file, {});
    language.table = request.store.cached<ui::TextTable>(file, request.diagnostics, [&](Diagnostics& own) {
        const Json json = parseJson(request.store.files().read(file), own);
        ParseContext context{file.string(), own};
        return ui::TextTable(Value(json, context, ""));
    });
    return language;
}

/// No clip plays here, as text that is fading or popping in would fit anywhere.
void translateAndCheck(ui::Document& document, const EditorImporter& editor, const ui::Screen& screen,
                       const ui::Language& language, const ImportRequest& request) {
    const auto place = [&](ui::Document& copy) {
        Diagnostics discarded;
        ui::Lowering lowering(copy, request.store, discarded, request.config.fonts);
        editor.solveLayout(copy, lowering, screen);
        return ui::placeTexts(copy, lowering);
    };
    ui::Document saved = document;
    const std::vector<NodeId> changed = ui::translate(document, language);
    if (changed.empty()) return;
    ui::Document translated = document;
    const std::vector<ui::PlacedText> before = place(saved);
    const std::vector<ui::PlacedText> after = place(translated);
    ui::checkTranslatedTexts(translated, changed, before, after, request.diagnostics);
}

}  // namespace

OpenedDocument DocumentImporter::openOrRecall(const ImportRequest& request) const {
    if (request.cache == nullptr) return open(request);
    DocumentCache& cache = *request.cache;
    const Settings settings = request.settings();
    const auto key = std::tuple(request.file, settings.scriptsAsClasses, settings.framing);
    if (!cache.opened || cache.key != key) {
        cache = {key, {}, {}};
        cache.notes = takeNotes(request.store.files(), [&] {
            cache.opened = open({request.file, request.flags, request.config, request.store, cache.warnings});
        });
    }
    repeatNotes(request.store.files(), cache.notes);
    request.diagnostics.absorb(cache.warnings);
    return *cache.opened;
}

ImportedScene DocumentImporter::import(const ImportRequest& request) const {
    OpenedDocument opened = openOrRecall(request);
    const auto document = std::make_shared<ui::Document>(std::move(opened.document));
    const Settings given = request.settings(opened.settings);
    for (const std::string& path : given.shown) show(*document, path);
    const bool frames = given.framing.value_or(Framing::Auto) == Framing::Auto;
    if (frames && document->isPrefab && given.size) document->design.size = given.size->vector();
    ui::Screen screen = ui::Screen::fit(*document, given.size);
    screen.background = given.background.value_or(black);

    if (given.language && *given.language != ui::Language::saved)
        translateAndCheck(*document, *opened.editor, screen, readLanguage(*given.language, request), request);

    ui::Lowering lowering(*document, request.store, request.diagnostics, request.config.fonts);
    Timeline timeline(*document, *opened.editor, lowering, screen, given);
    for (const auto& check : opened.checks) check(*document, request.diagnostics);
    ImportedScene scene{timeline.lower(), std::move(opened.settings), document};
    if (timeline.shownDocument) *document = std::move(*timeline.shownDocument);
    framePrefab(scene.description, screen, {.moves = frames, .grows = frames && !given.size}, request.diagnostics);
    scene.description.platform = nameOf(given.platform.value_or(Platform::Web));
    // Only browsers keep their images in memory, which the atlas needs.
    const bool packsByDefault =
        document->dynamicAtlas.value_or(given.platform.value_or(Platform::Web) == Platform::Web);
    scene.settings.dynamicAtlas = scene.description.dynamicAtlas = given.dynamicAtlas.value_or(packsByDefault);
    return scene;
}

}  // namespace quadshot
