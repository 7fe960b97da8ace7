#include "core/import/document_importer.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "core/assets/table_module.h"
#include "core/base/text.h"
#include "core/import/editor_importer.h"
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

using Tables = std::vector<std::shared_ptr<const ui::TextTable>>;

std::shared_ptr<const ui::TextTable> readTable(const Path& file, AssetStore& store, Diagnostics& diagnostics) {
    store.requireInsideRoot(file, {});
    return store.cached<ui::TextTable>(file, diagnostics, [&](Diagnostics& own) {
        const Source source = store.files().read(file);
        const Json json = isScriptModule(file) ? parseTableModule(source) : parseJson(source, own);
        ParseContext context{file.string(), own};
        return ui::TextTable(Value(json, context, ""));
    });
}

/// What is wrong with a table is reported by the cases in its own language.
Tables readSoundTables(const ImportRequest& request) {
    Tables tables;
    for (const auto& [name, file] : request.config.languages) {
        try {
            Diagnostics discarded;
            tables.push_back(readTable(file, request.store, discarded));
        } catch (const InputError&) {
            continue;
        }
    }
    return tables;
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
    language.table = readTable(known->second, request.store, request.diagnostics);
    language.isKeyElsewhere = [&request, others = std::optional<Tables>()](std::string_view key) mutable {
        if (!others) others = readSoundTables(request);
        return std::ranges::any_of(*others, [&](const auto& table) { return table->find(key) != nullptr; });
    };
    return language;
}

/// No clip plays here, as text that is fading or popping in would fit anywhere.
void translateAndCheck(ui::Document& document, const EditorImporter& editor, const Settings& settings,
                       const ui::Language& language, const ImportRequest& request) {
    ui::Document saved = document;
    const std::vector<NodeId> changed = ui::translate(document, language);
    if (changed.empty()) return;
    ui::Document translated = document;
    const std::vector<ui::PlacedText> before = editor.placeTexts(saved, request, settings);
    const std::vector<ui::PlacedText> after = editor.placeTexts(translated, request, settings);
    ui::checkTranslatedTexts(translated, changed, before, after, request.diagnostics);
}

}  // namespace

OpenedDocument DocumentImporter::openOrRecall(const ImportRequest& request) const {
    if (request.cache == nullptr) return open(request);
    DocumentCache& cache = *request.cache;
    const Settings settings = request.settings();
    const auto key = std::tuple(request.file, settings.scriptsAsClasses, settings.framing, request.config.scripts);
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
    Settings given = request.settings(opened.settings);
    if (given.device) request.config.applyDevice(given, opened.editor->designSizeOf(*document));
    for (const std::string& path : given.shown) show(*document, path);
    if (given.language && *given.language != ui::Language::saved)
        translateAndCheck(*document, *opened.editor, given, readLanguage(*given.language, request), request);

    const auto check = [&] {
        for (const auto& each : opened.checks) each(*document, request.diagnostics);
    };
    ImportedScene scene{opened.editor->describe(document, request, given, check), std::move(opened.settings), document};
    scene.description.dynamicAtlas = given.dynamicAtlas.value_or(scene.description.dynamicAtlas);
    scene.settings.dynamicAtlas = scene.description.dynamicAtlas;
    return scene;
}

}  // namespace quadshot
