#include "core/import/json/scene_reader.h"

#include "core/base/limits.h"
#include "core/draw/engines/cocos2dx3.h"
#include "core/import/config.h"
#include "core/import/json/node_reader.h"
#include "core/scene/packed_page_keys.h"

namespace quadshot {
namespace {

const EngineProfile* readEngine(const Value& name) {
    std::vector<std::string_view> names;
    for (const EngineProfile* profile : engineProfiles()) names.push_back(profile->name);
    return engineProfiles()[name.oneOf(names)];
}

Playback readPlayback(Fields& fields) {
    Playback playback;
    playback.fps = fields.number("fps", playback.fps, 0.001F);
    fields.read("clearColor", playback.clearColor, &Value::color);
    playback.displayStats = fields.flag("displayStats");
    for (const Value& range : fields.list("paused")) {
        range.attempt([&] {
            const std::vector<Value> ends = range.tuple(2, 2, "a list of [from, to] pairs");
            playback.paused.emplace_back(ends[0].integer(0), ends[1].integer(ends[0].integer()));
        });
    }
    return playback;
}

void readSwitch(const Value& value, NodeReader& reader, SceneDescription& scene) {
    Fields next(value);
    const Value frame = next.need("atFrame");
    NodeDescription& root = reader.readTop(next.need("root"));
    if (!scene.switches.emplace(frame.integer(0), &root).second)
        frame.fail("another scene is switched in at this frame");
    next.finish("scene");
}

void readImages(Fields& fields, SceneAssets& assets) {
    std::vector<std::pair<std::string, Value>> textures;
    fields.read("textures", textures, &Value::entries);
    for (const auto& texture : textures)
        texture.second.attempt([&] { assets.configureTexture(texture.first, texture.second); });
    if (const auto list = fields.find("atlases"); list && !list->json().isArray()) assets.expectMissingFrames();
    for (const Value& atlas : fields.list("atlases")) {
        const bool wasRead = atlas.attempt([&] { assets.addAtlas(atlas); });
        if (!wasRead) assets.expectMissingFrames();
    }
    for (const Value& page : fields.list("packedPages"))
        page.attempt([&] { assets.add(readPackedPage(page, assets), page.location()); });
}

/// Gives the descriptions, each before all of its children.
std::vector<NodeDescription*> readTrees(Fields& fields, SceneDescription& scene, SceneAssets& assets) {
    NodeReader reader(scene, assets, fields.object().context(), fields.find("templates"));
    fields.object().attempt([&] { scene.root = &reader.readTop(fields.need("root")); });
    for (const Value& value : fields.list("scenes")) value.attempt([&] { readSwitch(value, reader, scene); });
    if (const auto node = fields.find("notification")) scene.notification = &reader.readTop(*node, "@notification");
    return {reader.finished().rbegin(), reader.finished().rend()};
}

ImportedScene readDocument(const Json& document, ParseContext& context, AssetStore& store, std::optional<Size> size,
                           const FontFamilies& fonts) {
    Fields fields(Value(document, context, ""));
    checkFormatVersion(fields);
    SceneDescription scene;
    scene.file = context.file;
    fields.object().attempt([&] { fields.need("size"); });
    Settings settings = readSceneSettings(fields);
    scene.size = size.value_or(settings.size.value_or(Size{}));
    scene.dynamicAtlas = settings.dynamicAtlas.value_or(false);
    scene.engine = &cocos2dxProfile;
    scene.playback = readPlayback(fields);
    fields.read("engine", scene.engine, readEngine);
    if (fields.flag("nativeRenderer") && scene.engine->native != nullptr) scene.engine = scene.engine->native;
    fields.read("vertexBufferSize", scene.vertexBufferSize, [](const Value& size) { return size.integer(16); });
    scene.buffersAreKnown = fields.flag("buffersAreKnown");
    scene.hasDefaultCamera = fields.flag("defaultCamera", true);

    SceneAssets assets(scene, Path(context.file).parent_path(), store, context.diagnostics, fonts);
    readImages(fields, assets);
    const std::vector<NodeDescription*> parentsFirst = readTrees(fields, scene, assets);
    fields.find("$schema");
    fields.finish("document");
    context.errors->throwIfAny();  // After an error, the trees may lack parts.
    scene.countInstances(parentsFirst);
    return {std::move(scene), std::move(settings)};
}

}  // namespace

ImportedScene readScene(const Json& document, ParseContext& context, AssetStore& store, std::optional<Size> size,
                        const FontFamilies& fonts) {
    ErrorList errors;
    ParseContext gathering = context;
    gathering.errors = &errors;
    try {
        return readDocument(document, gathering, store, size, fonts);
    } catch (const InputError& error) {
        errors.add(error, {context.file});
        errors.throwIfAny();
        throw;
    }
}

}  // namespace quadshot
