#include "core/import/creator/component_reader.h"

#include <fmt/core.h>

#include "core/import/creator/skeleton_components.h"
#include "core/import/creator_classes.h"

namespace quadshot::creator {

void ComponentReader::read(const SavedFile& file, const Json& entry, const FindNode& findNode) {
    file_ = &file;
    entry_ = &entry;
    findNode_ = &findNode;
    const std::string type = context_.scripts.classToRead(entry);
    if (type != entry["__type__"].text()) addScriptItself().isReadAsClass = true;
    if (readOwn(type) || readCommon(type)) return;
    switch (kindOfClass(type)) {
        case ClassKind::Script: return addScript();
        case ClassKind::Renderer: return addUndrawn(type + " is not drawn");
        case ClassKind::Unknown:
            return addUndrawn(type + " is not a component that quadshot knows, and may draw", true);
        case ClassKind::Other: return readOther(type);
    }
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
        add<ui::TiledObjectGroup>([](const ComponentSource& /*in*/, ui::TiledObjectGroup& /*group*/) {});
    } else if (type == "cc.EditBox") {
        addShared<ui::EditBox>();
    } else {
        return false;
    }
    return true;
}

void ComponentReader::addSkeleton() {
    add<ui::Skeleton>([&](const ComponentSource& in, ui::Skeleton& skeleton) { readSkeleton(in, file(), skeleton); });
}

void ComponentReader::addArmature() {
    add<ui::Armature>(readArmature);
}

void ComponentReader::addUndrawn(std::string reason, bool isBrokenAsset) {
    add<ui::Undrawn>([&](const ComponentSource& /*in*/, ui::Undrawn& undrawn) {
        undrawn.type = entry()["__type__"].text();
        undrawn.reason = std::move(reason);
        undrawn.isBrokenAsset = isBrokenAsset;
    });
}

ui::Script& ComponentReader::addScriptItself() {
    return add<ui::Script>([&](const ComponentSource& /*in*/, ui::Script& script) {
        script.name = context_.scripts.nameOf(entry());
        for (const auto& [key, value, position] : entry().members()) {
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

    const bool wasListedBefore = extended == "cc.Sprite" || extended == "cc.Label" || extended == "cc.Mask";
    const bool isSkeletal = extended == "sp.Skeleton" || extended == "dragonBones.ArmatureDisplay";
    if (wasListedBefore || isSkeletal || extended == "cc.Graphics" || extended == "cc.RichText") {
        addUndrawn(
            fmt::format(
                R"(the script {} extends {}; to draw it as one, pass --scripts-as-classes or put "scriptsAsClasses": true in quadshot.json)",
                name, extended.substr(extended.find('.') + 1)),
            !wasListedBefore);
    } else {
        addUndrawn(fmt::format("the script {} extends {}, which is not drawn", name, extended), true);
    }
}

void ComponentReader::readOther(const std::string& type) {
    if (!isEnabled()) return;
    if (type == "cc.VideoPlayer" || type == "cc.WebView")
        addProblem(Warning::NotDrawn, type + " lies over the engine's picture and costs no draw call; it is left out");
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
