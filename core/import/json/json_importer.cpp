#include "core/import/json/json_importer.h"

#include "core/base/text.h"
#include "core/import/json/scene_likeness.h"
#include "core/import/json/scene_reader.h"

namespace quadshot {
namespace {

std::optional<Size> sizeAskedFor(const ImportRequest& request) {
    if (!request.flags.device) return request.flags.size;
    // Reading the scene reports what is wrong with its keys.
    Diagnostics discarded;
    const ImportRequest quiet{request.file, request.flags, request.config, request.store, discarded};
    Settings settings = request.flags;
    request.config.applyDevice(settings, quiet.parseSettings().size.value_or(Size{}).vector());
    return settings.size;
}

class JsonImporter : public Importer {
public:
    bool takes(const FileSystem& /*files*/, const Path& file) const override {
        return lowerCase(file.extension().string()) == ".json";
    }

    bool isNative() const override { return true; }

    bool isScene(const ImportRequest& request) const override { return looksLikeScene(request.parse()); }

    Settings readSettings(const ImportRequest& request) const override { return request.parseSettings(); }

    ImportedScene import(const ImportRequest& request) const override {
        const Json document = request.parse();
        if (document.at(0).has("__type__") && request.file == "-")
            throw InputError({"-"}, "a Creator scene is read with its project, so it cannot come from standard input");
        if (document.at(0).has("__type__")) {
            throw InputError(
                {request.file.string()},
                "this looks like a file of Cocos Creator, so its name has to end in .fire, .scene or .prefab");
        }
        ParseContext context{request.file.string(), request.diagnostics};
        ImportedScene scene = readScene(document, context, request.store, sizeAskedFor(request), request.config.fonts);
        Color& clearColor = scene.description.playback.clearColor;
        clearColor = (document.has("clearColor") ? request.flags : request.settings()).background.value_or(clearColor);
        if (request.flags.language)
            request.diagnostics.note(Warning::IgnoredKey, {context.file},
                                     "--language changes only an editor's scenes and states");
        return scene;
    }
};

}  // namespace

const Importer& jsonImporter() {
    static const JsonImporter importer;
    return importer;
}

}  // namespace quadshot
