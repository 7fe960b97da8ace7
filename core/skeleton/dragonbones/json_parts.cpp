#include <algorithm>
#include <cmath>
#include <utility>

#include "core/skeleton/dragonbones/part_reader.h"
#include "core/skeleton/keys.h"

namespace quadshot::dragonbones {
namespace {

Point pairAt(const Json& numbers, std::size_t first) {
    return {numberOf(numbers.at(first)), numberOf(numbers.at(first + 1))};
}

Affine2 matrixAt(const Json& numbers, std::size_t first) {
    return {{pairAt(numbers, first), pairAt(numbers, first + 2)}, pairAt(numbers, first + 4)};
}

/// The engine keeps some numbers as whole hundredths.
double toHundredths(double value) {
    return std::round(value * 100) / 100;
}

Tween tweenOf(const Json& frame) {
    constexpr double noTween = -2;
    using enum Tween::Kind;
    if (const Json::Array& curve = frame["curve"].items(); curve.size() >= 4) {
        Tween tween{Curve};
        for (const Json& number : curve) tween.numbers.push_back(numberOf(number));
        return tween;
    }
    const double easing = numberOf(frame["tweenEasing"], noTween);
    if (easing == noTween) return {};
    if (easing == 0) return {Line};
    if (easing < 0) return {QuadIn, toHundredths(-easing)};
    return easing <= 1 ? Tween{QuadOut, toHundredths(easing)} : Tween{SineInOut, toHundredths(easing - 1)};
}

/// Gives the keys of a rotation the whole turns that lie between them.
class Winding {
public:
    /// `turns` is what the key says of the way to the next: 0 for the short one, and above 0 for clockwise.
    double next(double rotation, double turns) {
        if (last_ && turns_ == 0) rotation = *last_ + shortTurn(rotation - *last_);
        if (last_ && turns_ != 0) {
            const bool isOnTheWay = turns_ > 0 ? rotation >= *last_ : rotation <= *last_;
            rotation += 360 * (isOnTheWay ? turns_ - std::copysign(1.0, turns_) : turns_);
        }
        last_ = rotation;
        turns_ = turns;
        return rotation;
    }

private:
    std::optional<double> last_;
    double turns_ = 0;
};

class JsonPartReader : public PartReader {
public:
    using PartReader::PartReader;

    void readMesh(const Json& display, Draft& draft) override {
        Mesh& mesh = draft.armature.meshes.emplace_back();
        toBones_.resize(draft.armature.meshes.size());
        toBones_.back().clear();
        for (std::size_t i = 0; i + 1 < display["vertices"].items().size(); i += 2) {
            mesh.points.push_back(pairAt(display["vertices"], i));
            mesh.uvs.push_back(pairAt(display["uvs"], i));
        }
        for (const Json& corner : display["triangles"].items())
            mesh.triangles.push_back(static_cast<Index>(corner.integer()));
        mesh.triangles.resize(mesh.triangles.size() / 3 * 3);
        if (display.has("weights")) readWeights(display, mesh);
    }

    void readTimelines(const Json& json, const Draft& draft, Animation& animation) override {
        draft_ = &draft;
        animation_ = &animation;
        readActions(json["frame"], {});
        readOrder(json["zOrder"]);
        for (const Json& bone : json["bone"].items()) readBoneKeys(bone);
        for (const Json& slot : json["slot"].items()) readSlotKeys(slot);
        for (const Json& deform : json["ffd"].items()) readDeform(deform);
        for (const Json& ik : json["ik"].items()) {
            read(ik, "frame", {Kind::Ik, draft.constraints[ik["name"].text()]}, [](const Json& frame) {
                return Values{toHundredths(numberOf(frame["weight"], 1)),
                              flagOf(frame["bendPositive"], true) ? 1.0 : 0};
            });
        }
    }

private:
    using Kind = Timeline::Kind;
    using Values = std::vector<double>;

    /// The file has a weighted mesh as it lay when it was bound, with the matrices of its slot and bones at that time.
    void readWeights(const Json& display, Mesh& mesh) {
        constexpr std::size_t numbersPerBone = 7;
        const Affine2 slot = matrixAt(display["slotPose"], 0);
        std::map<int, Affine2> bones;
        for (std::size_t i = 0; i + numbersPerBone <= display["bonePose"].items().size(); i += numbersPerBone)
            bones.emplace(display["bonePose"].at(i).integer(), matrixAt(display["bonePose"], i + 1));

        const Json& weights = display["weights"];
        const std::vector<Point> bound = std::exchange(mesh.points, {});
        mesh.isWeighted = true;
        std::size_t next = 0;
        for (Index vertex = 0; vertex < bound.size(); ++vertex) {
            for (int left = weights.at(next++).integer(); left > 0; --left, next += 2) {
                if (next + 2 > weights.items().size()) fail(weights, "the mesh's weights end too soon");
                const auto bone = bones.find(weights.at(next).integer());
                if (bone == bones.end()) fail(weights.at(next), R"(the mesh's "bonePose" lacks this bone)");
                mesh.influences.push_back({vertex, static_cast<Index>(bone->first), numberOf(weights.at(next + 1))});
                mesh.points.push_back(bone->second.inverseTransform(slot.transform(bound[vertex])));
                const Affine2 axes{bone->second.axes};
                toBones_.back().push_back({{axes.inverseTransform(slot.axes[0]), axes.inverseTransform(slot.axes[1])}});
            }
        }
    }

    template <typename Callback>
    static void forEachFrame(const Json& frames, Callback callback) {
        double start = 0;
        for (const Json& frame : frames.items()) {
            callback(start, frame);
            start += std::max(integerOf(frame["duration"], 1), 1);
        }
    }

    template <typename ValuesOf>
    void read(const Json& json, std::string_view key, Timeline timeline, ValuesOf valuesOf) {
        if (timeline.target == none || json[key].items().empty()) return;
        timeline.stretch = toHundredths(numberOf(json["scale"], 1));
        timeline.lead = toHundredths(numberOf(json["offset"]));
        forEachFrame(json[key], [&](double start, const Json& frame) {
            const Values values = valuesOf(frame);
            charge(values.size(), frame);
            timeline.keys.push_back({start, tweenOf(frame)});
            timeline.values.insert(timeline.values.end(), values.begin(), values.end());
        });
        animation_->timelines.push_back(std::move(timeline));
    }

    void readActions(const Json& frames, Action usual) {
        forEachFrame(frames, [&](double start, const Json& frame) {
            usual.frame = start;
            for (const char* key : {"action", "actions"}) addActions(frame[key], *draft_, usual, animation_->actions);
        });
    }

    void readOrder(const Json& json) {
        read(json, "frame", {Kind::Order}, [&](const Json& frame) {
            const Json& pairs = frame["zOrder"];
            std::vector<skeleton::SlotShift> shifts;
            for (std::size_t i = 0; i + 1 < pairs.items().size(); i += 2)
                shifts.push_back({static_cast<Index>(pairs.at(i).integer()), pairs.at(i + 1).integer()});
            std::vector<Index> order(draft_->armature.slots.size());
            arrangeSlots(shifts, order);
            return Values(order.begin(), order.end());
        });
    }

    void readBoneKeys(const Json& json) {
        const Index bone = draft_->bones[json["name"].text()];
        const auto pairOr = [](double usual) {
            return [usual](const Json& frame) {
                return Values{numberOf(frame["x"], usual), numberOf(frame["y"], usual)};
            };
        };
        read(json, "translateFrame", {Kind::Translation, bone}, pairOr(0));
        read(json, "scaleFrame", {Kind::Scale, bone}, pairOr(1));
        read(json, "rotateFrame", {Kind::Rotation, bone}, [winding = Winding()](const Json& frame) mutable {
            return Values{winding.next(numberOf(frame["rotate"]), numberOf(frame["clockwise"])),
                          numberOf(frame["skew"])};
        });
        read(json, "frame", {Kind::Bone, bone}, [winding = Winding()](const Json& frame) mutable {
            const auto [position, rotation, skew, scale] = transformOf(frame["transform"]);
            const double wound = winding.next(rotation, numberOf(frame["tweenRotate"]));
            return Values{position.x, position.y, wound, skew, scale.x, scale.y};
        });
        if (bone != none) readActions(json["frame"], {"", draft_->slots[json["name"].text()], bone});
    }

    /// Before DragonBones 5.5, one list of keys has both the displays and the colours.
    void readSlotKeys(const Json& json) {
        const Index slot = draft_->slots[json["name"].text()];
        const char* displays = json.has("displayFrame") ? "displayFrame" : "frame";
        read(json, displays, {Kind::Display, slot}, [](const Json& frame) {
            return Values{static_cast<double>(integerOf(frame["value"], integerOf(frame["displayIndex"])))};
        });
        read(json, json.has("colorFrame") ? "colorFrame" : "frame", {Kind::Color, slot}, [](const Json& frame) {
            const skeleton::Rgba color = colorOf(frame[frame.has("value") ? "value" : "color"]);
            return Values{toHundredths(color.r), toHundredths(color.g), toHundredths(color.b), toHundredths(color.a)};
        });
        if (slot != none) readActions(json[displays], {"", slot});
    }

    void readDeform(const Json& json) {
        const Index slot = draft_->slots[json["slot"].text()];
        const auto found = draft_->meshes.find({slot, json["name"].text()});
        const std::string& skin = json["skin"].text();
        if (found == draft_->meshes.end() || (!skin.empty() && skin != draft_->skin)) return;
        const Mesh& mesh = draft_->armature.meshes[found->second];
        read(json, "frame", {Kind::Deform, slot, found->second}, [&](const Json& frame) {
            const Json& numbers = frame["vertices"];
            const auto skipped = static_cast<std::size_t>(std::max(integerOf(frame["offset"]), 0));
            const auto numberAt = [&](std::size_t i) { return i < skipped ? 0 : numberOf(numbers.at(i - skipped)); };
            Values values;
            for (std::size_t i = 0; i < mesh.points.size(); ++i) {
                const std::size_t vertex = mesh.isWeighted ? mesh.influences[i].vertex : i;
                Point offset(numberAt(vertex * 2), numberAt(vertex * 2 + 1));
                if (mesh.isWeighted) offset = toBones_[found->second][i].transform(offset);
                values.insert(values.end(), {offset.x, offset.y});
            }
            return values;
        });
    }

    /// For each influence of each of the armature's meshes, this takes a deform's offset into the space of its bone.
    std::vector<std::vector<Affine2>> toBones_;
    const Draft* draft_ = nullptr;
    Animation* animation_ = nullptr;
};

}  // namespace

std::unique_ptr<PartReader> makeJsonPartReader(const Source& source) {
    return std::make_unique<JsonPartReader>(source.file);
}

}  // namespace quadshot::dragonbones
