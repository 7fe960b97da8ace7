#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/skeleton/dragonbones/part_reader.h"

namespace quadshot::dragonbones {
namespace {

/// A file may give a type by its name or by its number.
bool isType(const Json& type, std::string_view name, int number) {
    return type.isText() ? lowerCase(type.text()) == name : type.integer() == number;
}

skeleton::BlendMode blendModeOf(const Json& mode) {
    using enum skeleton::BlendMode;
    if (isType(mode, "add", 1)) return Additive;
    if (isType(mode, "multiply", 10)) return Multiply;
    return isType(mode, "screen", 12) ? Screen : Normal;
}

std::size_t workOf(const Animation& animation, std::size_t slots) {
    std::size_t work = animation.actions.size() * slots;
    for (const Timeline& timeline : animation.timelines) {
        std::size_t longestCurve = 0;
        for (const Key& key : timeline.keys) longestCurve = std::max(longestCurve, key.tween.numbers.size());
        work += timeline.width() + longestCurve + (timeline.kind == Timeline::Kind::Display ? timeline.keys.size() : 1);
    }
    return work;
}

class ArmatureReader {
public:
    ArmatureReader(const Source& source, Diagnostics& diagnostics)
        : root_(parseJson(isBinary(source) ? headerOf(source) : source, diagnostics)),
          parts_(isBinary(source) ? makeBinaryPartReader(source, root_) : makeJsonPartReader(source)) {}

    Armatures read() && {
        const Json& list = root_["armature"];
        if (!list.isArray()) parts_->fail(root_, R"(it has no list "armature", so it is not DragonBones data)");
        for (const Json& armature : itemsOf(list)) armatures_.add(armature["name"].text());
        for (const Json& armature : list.items()) read_.all.push_back(readArmature(armature));
        for (Index armature = 0; armature < read_.all.size(); ++armature) measure(armature, 1);
        return std::move(read_);
    }

private:
    const Json::Array& itemsOf(const Json& list) const {
        limits::skeletonParts.check(list.items().size(), parts_->locate(list));
        return list.items();
    }

    Armature readArmature(const Json& json) {
        constexpr double usualFrameRate = 24;
        Draft draft{json};
        Armature& armature = draft.armature;
        armature.name = json["name"].text();
        armature.frameRate = numberOf(json["frameRate"], numberOf(root_["frameRate"]));
        if (armature.frameRate <= 0) armature.frameRate = usualFrameRate;
        armature.hasUndrawnParts = !json["path"].items().empty();
        readBones(draft);
        for (const Json& constraint : itemsOf(json["ik"])) readConstraint(constraint, draft);
        orderBones(draft);
        for (const Json& slot : itemsOf(json["slot"])) {
            draft.slots.add(slot["name"].text());
            armature.slots.push_back({slot["name"].text(), draft.bones[slot["parent"].text()],
                                      blendModeOf(slot["blendMode"]), colorOf(slot["color"]),
                                      integerOf(slot["displayIndex"])});
        }
        readSkin(draft);
        for (const Json& animation : itemsOf(json["animation"]))
            armature.animations.push_back(readAnimation(animation, draft));
        armature.defaultAnimation = skeleton::indexOf(armature.animations, playedBy(json["defaultActions"], draft));
        if (armature.defaultAnimation == none && !armature.animations.empty()) armature.defaultAnimation = 0;
        return std::move(armature);
    }

    static std::string playedBy(const Json& json, const Draft& draft) {
        std::vector<Action> actions;
        addActions(json, draft, {}, actions);
        return actions.empty() ? "" : actions.back().animation;
    }

    void readBones(Draft& draft) const {
        for (const Json& bone : itemsOf(draft.json["bone"])) draft.bones.add(bone["name"].text());
        for (const Json& bone : draft.json["bone"].items()) {
            const std::string& parent = bone["parent"].text();
            draft.armature.bones.push_back({bone["name"].text(), parent.empty() ? none : draft.bones[parent],
                                            numberOf(bone["length"]), transformOf(bone["transform"]),
                                            flagOf(bone["inheritTranslation"], true),
                                            flagOf(bone["inheritRotation"], true), flagOf(bone["inheritScale"], true)});
            if (isType(bone["type"], "surface", 1)) draft.armature.hasUndrawnParts = true;
        }
    }

    static void readConstraint(const Json& json, Draft& draft) {
        Armature& armature = draft.armature;
        IkConstraint constraint{.name = json["name"].text(),
                                .root = draft.bones[json["bone"].text()],
                                .target = draft.bones[json["target"].text()],
                                .weight = numberOf(json["weight"], 1),
                                .bendsPositive = flagOf(json["bendPositive"], true)};
        if (constraint.root == none || constraint.target == none) return;
        if (const Index parent = armature.bones[constraint.root].parent; integerOf(json["chain"]) > 0 && parent != none)
            constraint.tip = std::exchange(constraint.root, parent);
        armature.bones[constraint.root].constraints.push_back(static_cast<Index>(armature.constraints.size()));
        draft.constraints.add(constraint.name);
        armature.constraints.push_back(std::move(constraint));
    }

    void orderBones(Draft& draft) const {
        Armature& armature = draft.armature;
        std::vector<std::vector<Index>> waiting(armature.bones.size());
        std::vector<int> awaited(armature.bones.size());
        const auto wait = [&](Index bone, Index first) {
            waiting[first].push_back(bone);
            ++awaited[bone];
        };
        for (const IkConstraint& constraint : armature.constraints) wait(constraint.root, constraint.target);
        for (Index bone = 0; bone < armature.bones.size(); ++bone) {
            if (armature.bones[bone].parent != none) wait(bone, armature.bones[bone].parent);
            if (awaited[bone] == 0) armature.boneOrder.push_back(bone);
        }
        for (std::size_t done = 0; done < armature.boneOrder.size(); ++done) {
            for (const Index bone : waiting[armature.boneOrder[done]]) {
                if (--awaited[bone] == 0) armature.boneOrder.push_back(bone);
            }
        }
        if (armature.boneOrder.size() < armature.bones.size())
            parts_->fail(draft.json["bone"], "a bone depends on itself, through its parents or their IK targets");
    }

    /// Creator shows only the default skin.
    void readSkin(Draft& draft) {
        const Json::Array& skins = draft.json["skin"].items();
        const auto usual = std::ranges::find_if(
            skins, [](const Json& skin) { return skin["name"].text().empty() || skin["name"].text() == "default"; });
        const Json& skin = usual != skins.end() ? *usual : draft.json["skin"].at(0);
        draft.skin = usual != skins.end() ? "default" : skin["name"].text();
        std::map<std::string, Index> meshes;
        std::vector<std::tuple<Index, std::size_t, std::string>> sharing;
        for (const Json& entry : skin["slot"].items()) {
            const Index slot = draft.slots[entry["name"].text()];
            if (slot == none) continue;
            std::vector<Display>& displays = draft.armature.slots[slot].displays;
            for (const Json& json : entry["display"].items()) {
                if (json.has("share")) sharing.emplace_back(slot, displays.size(), json["share"].text());
                const Display& display = displays.emplace_back(readDisplay(json, slot, draft));
                if (display.mesh == none) continue;
                meshes.emplace(display.name, display.mesh);
                draft.meshes.emplace(std::pair(slot, display.name), display.mesh);
            }
        }
        for (const auto& [slot, number, name] : sharing) {
            if (meshes.contains(name)) draft.armature.slots[slot].displays[number].mesh = meshes[name];
        }
    }

    Display readDisplay(const Json& json, Index slot, Draft& draft) {
        Display display{.name = json["name"].text(), .placement = transformOf(json["transform"]).matrix()};
        const std::string& path = json[json["path"].text().empty() ? "name" : "path"].text();
        if (isType(json["type"], "armature", 1)) {
            // Before DragonBones 5, the slot has the actions of the display that it shows.
            const Slot& own = draft.armature.slots[slot];
            const bool usesSlots = !json.has("actions") && std::cmp_equal(own.display, own.displays.size());
            display.armature = armatures_[path];
            display.animation = playedBy((usesSlots ? draft.json["slot"].at(slot) : json)["actions"], draft);
        } else if (isType(json["type"], "mesh", 2)) {
            display.picture = path;
            display.deforms = flagOf(json["inheritDeform"], true);
            if (!json.has("share")) display.mesh = readMesh(json, draft);
        } else if (isType(json["type"], "image", 0)) {
            display.picture = path;
            if (json.has("pivot")) display.pivot = pointOf(json["pivot"], "x", "y");
        }
        return display;
    }

    Index readMesh(const Json& json, Draft& draft) {
        parts_->readMesh(json, draft);
        const Mesh& mesh = draft.armature.meshes.back();
        if (std::ranges::any_of(mesh.triangles, [&](Index corner) { return corner >= mesh.uvs.size(); }))
            parts_->fail(json, "a triangle has a vertex that the mesh lacks");
        const auto isLost = [&](const Mesh::Influence& each) { return each.bone >= draft.armature.bones.size(); };
        if (std::ranges::any_of(mesh.influences, isLost))
            parts_->fail(json, "the mesh is bound to a bone that the armature lacks");
        return static_cast<Index>(draft.armature.meshes.size() - 1);
    }

    Animation readAnimation(const Json& json, const Draft& draft) {
        const auto positive = [](double stretch) { return stretch >= 0.01 ? stretch : 1; };
        Animation animation{json["name"].text().empty() ? "default" : json["name"].text(),
                            static_cast<double>(std::max(integerOf(json["duration"]), 1)),
                            std::max(integerOf(json["playTimes"], 1), 0), positive(numberOf(json["scale"]))};
        parts_->readTimelines(json, draft, animation);
        for (Timeline& timeline : animation.timelines) timeline.stretch = positive(timeline.stretch);
        std::ranges::stable_sort(animation.actions, {}, &Action::frame);
        return animation;
    }

    /// An armature that holds itself ends at the limit of depth.
    const Armature& measure(Index index, int level) {
        Armature& armature = read_.all[index];
        limits::armatureDepth.check(level + armature.depth, parts_->locate(root_["armature"].at(index)));
        if (armature.maxWork > 0) return armature;
        double work = 0;
        std::size_t holders = 0;
        for (const Slot& slot : armature.slots) {
            double slotWork = 0;
            double vertices = 4;
            for (const Display& display : slot.displays) {
                if (display.mesh != none) {
                    const Mesh& mesh = armature.meshes[display.mesh];
                    slotWork = std::max(slotWork, static_cast<double>(mesh.points.size() + mesh.triangles.size()));
                    vertices = std::max(vertices, static_cast<double>(mesh.uvs.size()));
                } else if (display.armature != none) {
                    const Armature& inner = measure(display.armature, level + 1);
                    slotWork = std::max(slotWork, inner.maxWork + static_cast<double>(inner.animations.size()));
                    vertices = std::max(vertices, inner.maxVertices);
                    armature.depth = std::max(armature.depth, inner.depth + 1);
                    armature.hasUndrawnParts |= inner.hasUndrawnParts;
                    ++holders;
                }
            }
            work += 1 + slotWork;
            armature.maxVertices += vertices;
        }
        std::size_t keyed = 0;
        for (const Animation& animation : armature.animations) keyed = std::max(keyed, workOf(animation, holders));
        armature.maxWork = work + static_cast<double>(1 + keyed + armature.bones.size() + armature.constraints.size());
        return armature;
    }

    Json root_;
    std::unique_ptr<PartReader> parts_;
    Names armatures_;
    Armatures read_;
};

}  // namespace

Armatures readArmatures(const Source& source, Diagnostics& diagnostics) {
    return ArmatureReader(source, diagnostics).read();
}

}  // namespace quadshot::dragonbones
