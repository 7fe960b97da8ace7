#include "core/import/json/scene_reader.h"

#include "core/base/limits.h"
#include "core/import/config.h"
#include "core/import/json/node_reader.h"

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
        const std::vector<Value> ends = range.tuple(2, 2, "a list of [from, to] pairs");
        playback.paused.emplace_back(ends[0].integer(0), ends[1].integer(ends[0].integer()));
    }
    return playback;
}

/// Works out how many nodes each description stands for, and holds the totals against the limits before anything is
/// built.
void countInstances(SceneDescription& scene, const std::vector<NodeDescription*>& childrenFirst) {
    double nodes = 0;
    double particles = 0;
    double actionSteps = 0;
    double cameras = 0;
    for (std::size_t index = childrenFirst.size(); index-- > 0;) {
        NodeDescription* node = childrenFirst[index];
        const auto hold = [&](const Limit& limit, double amount) {
            if (!limit.allows(amount)) limit.refuse(amount, {scene.file, node->writtenAt});
        };
        hold(limits::nodes, nodes += node->instances);
        hold(limits::treeDepth, node->depth);
        if (const auto* props = std::get_if<ParticleProps>(&node->props))
            hold(limits::particles, particles += node->instances * props->config->maxParticles);
        if (std::holds_alternative<CameraProps>(node->props)) hold(limits::cameras, cameras += node->instances);
        if (node->extras) {
            actionSteps += node->instances * static_cast<double>(node->extras->components.size());
            for (const auto& action : node->extras->actions) actionSteps += node->instances * action->steps;
            hold(limits::actionSteps, actionSteps);
        }
        for (NodeDescription* child : node->children) {
            child->instances += node->instances * child->repeat.count;
            child->depth = std::max(child->depth, node->depth + 1);
        }
    }
    scene.nodeCount = static_cast<std::size_t>(nodes);
}

void readTrees(Fields& fields, SceneDescription& scene, SceneAssets& assets) {
    NodeReader reader(scene, assets, fields.object().context(), fields.find("templates"));
    const auto readTop = [&](const Value& value, std::string_view step = "") {
        NodeDescription& top = reader.readTop(value, step);
        top.instances = 1;
        return &top;
    };
    scene.root = readTop(fields.need("root"));
    for (const Value& value : fields.list("scenes")) {
        Fields next(value);
        const Value frame = next.need("atFrame");
        if (!scene.switches.emplace(frame.integer(0), readTop(next.need("root"))).second)
            frame.fail("another scene is switched in at this frame");
        next.finish("scene");
    }
    if (const auto node = fields.find("notification")) scene.notification = readTop(*node, "@notification");
    countInstances(scene, reader.finished());
}

}  // namespace

SceneDescription readScene(const Json& document, ParseContext& context, AssetStore& store, std::optional<Size> size) {
    Fields fields(Value(document, context, ""));
    checkFormatVersion(fields);
    SceneDescription scene;
    scene.file = context.file;
    fields.need("size");
    scene.settings = readSceneSettings(fields);
    scene.size = size.value_or(scene.settings.size.value_or(Size{}));
    scene.playback = readPlayback(fields);
    fields.read("engine", scene.engine, readEngine);
    scene.hasDefaultCamera = fields.flag("defaultCamera", true);

    SceneAssets assets(scene, Path(context.file).parent_path(), store, context.diagnostics);
    if (const auto textures = fields.find("textures")) {
        for (const auto& [name, settings] : textures->entries()) assets.configureTexture(name, settings);
    }
    for (const Value& atlas : fields.list("atlases")) assets.addAtlas(atlas);
    readTrees(fields, scene, assets);
    fields.find("$schema");
    fields.finish("document");
    return scene;
}

}  // namespace quadshot
