#include "core/import/creator/component_reader.h"

#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/import/creator/skeleton_components.h"
#include "core/import/creator_classes.h"
#include "core/platform/change_watch.h"

namespace quadshot::creator {
namespace {

/// A script's clips and materials are not read. Looking them up tells `compare` that the scene depends on them.
void dependOnAssetsIn(const Json& value, const AssetResolver& assets) {
    if (assets.store().files().watch() == nullptr) return;
    if (value.has("__uuid__")) assets.index().find(value["__uuid__"].text());
    for (const Json& item : value.items()) dependOnAssetsIn(item, assets);
}

/// Tells `compare` that the scene depends on the assets in a value, and adds the materials among them to the set.
void noteUndrawnAssetsIn(const Json& value, const AssetIndex& index, const ChangeWatch& watch,
                         std::set<const Asset*>& materials) {
    if (const Asset* asset = value.has("__uuid__") ? index.find(value["__uuid__"].text()) : nullptr) {
        watch.noteContents(asset->file);
        if (asset->file.extension() == ".mtl") materials.insert(asset);
    }
    for (const Json& item : value.items()) noteUndrawnAssetsIn(item, index, watch, materials);
    for (const Json::Member& member : value.members()) noteUndrawnAssetsIn(member.value, index, watch, materials);
}

void dependOnUndrawnAssets(const Json& component, AssetResolver& assets) {
    const ChangeWatch* watch = assets.store().files().watch();
    if (watch == nullptr) return;
    std::set<const Asset*> materials;
    noteUndrawnAssetsIn(component, assets.index(), *watch, materials);
    for (const Asset* material : std::exchange(materials, {})) {
        // The graph of references tells of a material that is damaged.
        Diagnostics discarded;
        assets.tryReading(material->file, "material", [&] {
            noteUndrawnAssetsIn(*assets.contents(*material, discarded).entries, assets.index(), *watch, materials);
        });
    }
}

std::string describeUndrawnScript(std::string_view name, std::string_view extended) {
    return fmt::format("the script {} extends {}, which is not drawn", name, extended);
}

}  // namespace

void ComponentReader::read(const SavedFile& file, const Json& entry, const FindNode& findNode) {
    file_ = &file;
    entry_ = &entry;
    findNode_ = &findNode;
    const std::string type = context_.scripts.classToRead(entry);
    const bool isScript = type != entry["__type__"].text();
    if (isScript) addScriptItself().isReadAsClass = true;
    if (isLeftOutOfBuild(type)) return;
    if (const Json& target = savedField(entry, "targetTexture"); type == "cc.Camera" && target.isObject()) {
        // Creator 2 has no such asset, so there only a script can make one.
        const auto frame = context_.assets.frameWithUuid(target["__uuid__"].text()).asset;
        if (!frame || !frame->image->targetSize) {
            addUndrawn("the Camera is not drawn, as its target texture is no usable .rt file of the project");
            return;
        }
    }
    if (readOwn(type) || readCommon(type) || readCommonRenderer(type)) return;
    switch (kindOfClass(type)) {
        case ClassKind::Script: addScript(); break;
        case ClassKind::Renderer:
            if (isScript) {
                addUndrawn(describeUndrawnScript(context_.scripts.nameOf(entry), type)).cause =
                    SkipCause::ScriptRenderer;
            } else {
                addUndrawn(type + " is not drawn");
            }
            break;
        case ClassKind::Unknown:
            addUndrawn(type + " is not a component that quadshot knows, and may draw").cause =
                SkipCause::UnknownComponent;
            break;
        case ClassKind::Other: readOther(type); break;
    }
}

bool ComponentReader::isLeftOutOfBuild(const std::string& type) {
    const auto unticked = context_.features.untickedClasses.find(type);
    if (unticked == context_.features.untickedClasses.end()) return false;
    if (isEnabled())
        addProblem(Warning::BeyondEngine,
                   fmt::format(R"({} is ignored, as in a build: the module "{}" is not ticked in Project Settings)",
                               type, unticked->second));
    return true;
}

bool ComponentReader::readCommon(const std::string& type) {
    if (type == "cc.ScrollView") {
        addShared<ui::ScrollView>();
    } else if (type == "cc.PageView") {
        const int axis = addShared<ui::PageView>().axis;
        addShared<ui::ScrollView>().scrolls = {axis == 0, axis == 1};
    } else if (type == "cc.PageViewIndicator") {
        addShared<ui::PageIndicator>();
    } else if (type == "cc.ProgressBar") {
        addShared<ui::ProgressBar>();
    } else if (type == "cc.Toggle") {
        readOwn("cc.Button");
        addShared<ui::Toggle>();
    } else if (type == "cc.ToggleContainer") {
        addShared<ui::ToggleContainer>();
    } else if (type == "cc.TiledMap") {
        addShared<ui::TiledMap>();
    } else if (type == "cc.TiledObjectGroup") {
        addWithoutFields<ui::TiledObjectGroup>();
    } else if (type == "cc.SafeArea") {
        using enum ui::Node::SafeArea;
        if (isEnabled()) node.safeArea = entry()["_symmetric"].boolean() ? Symmetric : Exact;
    } else if (type == "cc.EditBox") {
        addShared<ui::EditBox>();
    } else {
        return false;
    }
    return true;
}

bool ComponentReader::readCommonRenderer(const std::string& type) {
    if (type == "sp.Skeleton") {
        const auto readFields = [&](const ComponentSource& in, ui::Skeleton& own) { readSkeleton(in, file(), own); };
        addRenderer([&] { add<ui::Skeleton>(readFields); });
    } else if (type == "dragonBones.ArmatureDisplay") {
        const auto readFields = [&](const ComponentSource& in, ui::Armature& own) { readArmature(in, file(), own); };
        addRenderer([&] { add<ui::Armature>(readFields); });
    } else if (type == "cc.TiledLayer") {
        addRenderer([&] { add<ui::TiledLayer>(readMaterial_); });
    } else if (type == "cc.Graphics") {
        addRenderer([&] {
            add<ui::Graphics>([](const ComponentSource& in, ui::Graphics& graphics) {
                graphics.material = in.assets.material(in.saved.take("customMaterial", "material"), in.saved);
            });
        });
    } else if (type == "cc.MotionStreak") {
        addRenderer([&] { addWithoutFields<ui::MotionStreak>(); });
    } else {
        return false;
    }
    return true;
}

void ComponentReader::addParticles() {
    const auto readFields = [&](const ComponentSource& in, ui::ParticleSystem& particles) {
        readMaterial_(in, particles);
        readShared(in, particles);
    };
    addRenderer([&] { add<ui::ParticleSystem>(readFields); });
}

void ComponentReader::addAnimationWith(void (*readFields)(const ComponentSource& in, ui::Animation& animation)) {
    const auto& added = add<ui::Animation>(readFields);
    std::set<std::string> reported;
    const auto report = [&](const ui::AssetRef<ui::ClipAsset>& clip) {
        if (added.enabled && clip.problem && reported.insert(clip.problem->message).second)
            node.problems.push_back(*clip.problem);
    };
    std::ranges::for_each(added.clips, report);
    report(added.playing);
}

ui::Undrawn& ComponentReader::addUndrawn(std::string reason) {
    dependOnUndrawnAssets(entry(), context_.assets);
    return add<ui::Undrawn>([&](const ComponentSource& /*in*/, ui::Undrawn& undrawn) {
        undrawn.type = entry()["__type__"].text();
        undrawn.reason = std::move(reason);
    });
}

ui::Script& ComponentReader::addScriptItself() {
    return add<ui::Script>([&](const ComponentSource& /*in*/, ui::Script& script) {
        script.name = context_.scripts.nameOf(entry());
        for (const auto& [key, value, position] : entry().members()) {
            dependOnAssetsIn(value, context_.assets);
            if (value.text().empty() || key == "__type__" || key == "_id") continue;
            script.texts.emplace_back(key.substr(key.starts_with("_N$") ? 3 : 0), value.text());
        }
    });
}

void ComponentReader::addScript() {
    const std::string name = context_.scripts.nameOf(entry());
    const std::string_view extended = context_.scripts.extendedBy(entry());
    addScriptItself().extendsControl = isControl(extended);
    if (extended.empty() || kindOfClass(extended) != ClassKind::Renderer) return;

    const bool isBasic = extended == "cc.Sprite" || extended == "cc.Label" || extended == "cc.Mask";
    const bool isSkeletal = extended == "sp.Skeleton" || extended == "dragonBones.ArmatureDisplay";
    std::string reason = describeUndrawnScript(name, extended);
    if (isBasic || isSkeletal || extended == "cc.Graphics" || extended == "cc.RichText") {
        reason = fmt::format(
            R"(the script {} extends {}; to draw it as one, pass --scripts-as-classes or put "scriptsAsClasses": true in quadshot.json)",
            name, extended.substr(extended.find('.') + 1));
    }
    addUndrawn(std::move(reason)).cause = SkipCause::ScriptRenderer;
}

void ComponentReader::readOther(const std::string& type) {
    if (!isEnabled()) return;
    if (type == "cc.VideoPlayer" || type == "cc.WebView")
        addProblem(Warning::NotDrawn, type + " lies over the engine's picture and costs no draw call; it is left out");
    if (type == "cc.animation.AnimationController" && savedField(entry(), "graph").isObject())
        addProblem(Warning::AnimationNotPlayed,
                   "an animation graph is not played; its nodes are drawn as they were saved");
    if (!type.ends_with("Animation")) return;

    const Json& defaultClip = savedField(entry(), "defaultClip");
    const auto checkClip = [&](const Json& clip) {
        std::optional<ui::Problem> problem;
        if (context_.assets.find(clip["__uuid__"].text(), "clip", problem) == nullptr && problem)
            addProblem(Warning::MissingClip, problem->message);
    };
    checkClip(defaultClip);
    std::ranges::for_each(savedField(entry(), "clips").items(), checkClip);
    if (savedField(entry(), "playOnLoad").boolean() && defaultClip.isObject())
        addProblem(Warning::AnimationNotPlayed,
                   "an animation plays on load in the engine; the node is drawn as it was saved");
}

}  // namespace quadshot::creator
