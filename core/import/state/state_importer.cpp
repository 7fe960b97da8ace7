#include "core/import/state/state_importer.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/editor_importer.h"
#include "core/import/state/live_keys.h"
#include "core/import/state/steps.h"

namespace quadshot::state {
namespace {

/// Tells whether the text has "open" as a key somewhere, which most files can be ruled out by without being parsed.
bool mentionsOpen(std::string_view text) {
    constexpr std::string_view key = R"("open")";
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        const std::size_t next = text.find_first_not_of(" \t\r\n", at + key.size());
        if (next != std::string_view::npos && text[next] == ':') return true;
    }
    return false;
}

/// Messages about the nodes of an opened file name the state, so they need a place in it.
void moveInto(ui::Document& document, const std::string& file, TextPosition position) {
    document.file = file;
    for (NodeId id = 0; id < document.size(); ++id) document[id].usedAt = position;
}

class StateImporter : public DocumentImporter {
public:
    bool takes(const FileSystem& files, const Path& file) const override {
        std::error_code ignored;
        if (file != "-" && lowerCase(file.extension().string()) != ".json") return false;
        if (files.kindOf(file, ignored) != FileSystem::Kind::regular) return false;
        bool mayBeOne = false;
        try {
            Source source = files.read(file);
            mayBeOne = mentionsOpen(source.bytes);
            Diagnostics discarded;
            const Json json = mayBeOne ? parseJson(std::move(source), discarded) : Json();
            return json.has("open") && !json.has("root");
        } catch (const InputError&) {
            // A state with a typing error is then reported, and not passed over.
            return mayBeOne;
        }
    }

    bool isOurFormat() const override { return true; }
    bool standsBesideAssets() const override { return true; }

    /// A game's own data may have the key too.
    bool isScene(const ImportRequest& request) const override {
        const Json json = request.parse();
        const std::string extension = lowerCase(Path(json["open"].text()).extension().string());
        return json["steps"].isArray() || json["budget"].isObject() || extension == ".json" ||
               editorOf(request.store.files(), json["open"].text()) != nullptr;
    }

    Settings readSettings(const ImportRequest& request) const override { return request.parseSettings(); }

    OpenedDocument open(const ImportRequest& request) const override {
        Progress progress;
        OpenedDocument opened = openState(request, progress);
        opened.checks.push_back(progress.wishes.check());
        return opened;
    }

private:
    OpenedDocument openState(const ImportRequest& request, Progress& progress) const {
        const Json json = request.parse();
        ParseContext context{request.file.string(), request.diagnostics};
        Fields fields(Value(json, context, ""));
        checkFormatVersion(fields);
        Settings own = readSceneSettings(fields);
        fields.read("autoAtlas", own.autoAtlas, &Value::boolean);
        const LiveKeys live(fields);
        const Value target = fields.need("open");
        const std::vector<Value> steps = fields.list("steps");
        fields.find("$schema");
        fields.finish("a state");

        progress.openStates.push_back(request.file);
        NamedAssets assets(request, live.uuids, live.isLive);
        OpenedDocument opened = openTarget(target, request, live, assets, progress);
        assets.useProject(*opened.editor, opened.file);
        if (!own.size) own.size = opened.settings.size;
        // A recording shows what a browser did, and other platforms have no dynamic atlas unless the project asks.
        if (live.isLive && own.dynamicAtlas == true &&
            request.settings(own).platform.value_or(Platform::Web) != Platform::Web)
            own.dynamicAtlas.reset();
        if (!own.dynamicAtlas) own.dynamicAtlas = opened.settings.dynamicAtlas;
        if (!own.autoAtlas) own.autoAtlas = opened.settings.autoAtlas;
        opened.settings = std::move(own);
        live.applyTo(opened, assets, request.file);
        moveInto(opened.document, context.file, target.json().position);
        runSteps(steps, opened, request, assets, progress);
        return opened;
    }

    OpenedDocument openTarget(const Value& target, const ImportRequest& request, const LiveKeys& live,
                              NamedAssets& assets, Progress& progress) const {
        const FileSystem& files = request.store.files();
        // The place where the scene was still tells its editor and its project.
        const Path written = files.join(request.file.parent_path(), target.text());
        if (const EditorImporter* editor = live.uuids.contains(target.text()) ? editorOf(files, written) : nullptr)
            assets.useProject(*editor, written);
        const Path file = assets.locate(target.text(), target.location());
        Settings settings = request.settings();
        // The running game has shown that its scripts are the classes which they extend.
        if (live.isLive) settings.scriptsAsClasses = true;
        const ImportRequest inner{file, settings, request.config, request.store, request.diagnostics};
        if (const EditorImporter* editor = editorOf(files, file)) return editor->open(inner);
        if (!takes(files, file))
            target.fail(inQuotes(target.text()) + " is neither an editor's scene or prefab, nor a state file");

        const std::vector<Path>& chain = progress.openStates;
        const auto again =
            std::ranges::find_if(chain, [&](const Path& each) { return files.realPath(each) == files.realPath(file); });
        if (again != chain.end()) {
            std::string cycle;
            for (auto each = again; each != chain.end(); ++each) cycle += each->string() + " -> ";
            target.fail("these states open each other: " + shortened(cycle + file.string()));
        }
        limits::stateChain.check(chain.size() + 1, target.location());
        return openState(inner, progress);
    }
};

}  // namespace

const Importer& importer() {
    static const StateImporter instance;
    return instance;
}

}  // namespace quadshot::state
