#include <algorithm>
#include <array>
#include <initializer_list>

#include "core/base/text.h"
#include "core/skeleton/spine/json_source.h"

namespace quadshot::spine {
namespace {

class JsonAnimationReader {
public:
    JsonAnimationReader(JsonSource& in, const std::string& name)
        : in_(in), isSpine4_(in.builder.data.isFromSpine4()), animation_{.name = name} {}

    Animation read(const Json& json) && {
        forEachTimeline(json["bones"], in_.bones, &JsonAnimationReader::readBoneTimeline);
        forEachTimeline(json["slots"], in_.slots, &JsonAnimationReader::readSlotTimeline);
        forEachTimeline(json[json.has("path") ? "path" : "paths"], in_.pathConstraints,
                        &JsonAnimationReader::readPathTimeline);
        forEachConstraint(json["ik"], in_.ikConstraints, &JsonAnimationReader::readIkTimeline);
        forEachConstraint(json["transform"], in_.transformConstraints, &JsonAnimationReader::readTransformTimeline);
        for (const char* group : {"deform", "attachments"}) {
            for (const auto& [skin, slots, position] : json[group].members())
                readSkinTimelines(enter(in_.skins, skin, slots), slots);
        }
        readDrawOrder(json[json.has("drawOrder") ? "drawOrder" : "draworder"]);
        countTowardsDuration(json["events"]);
        for (const Json::Member& constraint : json["physics"].members()) {
            for (const Json::Member& timeline : constraint.value.members()) countTowardsDuration(timeline.value);
        }
        return std::move(animation_);
    }

private:
    /// These are the values of a key's channels, in the order of its curves.
    using Values = std::vector<double>;
    using ReadTimeline = void (JsonAnimationReader::*)(Index target, const std::string& type, const Json& keys);

    Index enter(const JsonSource::Names& names, const std::string& name, const Json& value) {
        in_.enter(value);
        return in_.find(names, name);
    }

    void forEachTimeline(const Json& group, const JsonSource::Names& names, ReadTimeline readTimeline) {
        for (const auto& [name, timelines, position] : group.members()) {
            const Index target = enter(names, name, timelines);
            for (const Json::Member& timeline : timelines.members())
                (this->*readTimeline)(target, timeline.key, timeline.value);
        }
    }

    /// The engine loads a file that has keys for an IK or transform constraint which is not there.
    void forEachConstraint(const Json& group, const JsonSource::Names& names,
                           void (JsonAnimationReader::*readTimeline)(Index target, const Json& keys)) {
        for (const auto& [name, keys, position] : group.members()) {
            countTowardsDuration(in_.enter(keys));
            if (names.indices.contains(name)) (this->*readTimeline)(in_.find(names, name), keys);
        }
    }

    float timeOf(const Json& key) { return static_cast<float>(in_.number(key, "time")); }

    void countTowardsDuration(const Json& keys) {
        for (const Json& key : keys.items()) animation_.duration = std::max(animation_.duration, timeOf(key));
    }

    Curve readCurve(const Json& keys, std::size_t index, std::size_t channel) {
        const Json& key = keys.at(index);
        const Json& curve = key["curve"];
        const auto toFloat = [](const Json& number, double fallback = 0) {
            return static_cast<float>(number.number(fallback));
        };
        if (curve.text() == "stepped") return {Curve::Kind::Stepped};
        // SkeletonJson.readCurve tests the value for truth, so "curve": 0 is linear.
        if (curve.number() != 0)
            return {Curve::Kind::OfWeight,
                    {toFloat(curve), toFloat(key["c2"]), toFloat(key["c3"], 1), toFloat(key["c4"], 1)}};

        const std::size_t first = isSpine4_ ? channel * 4 : 0;
        if (curve.items().size() < first + 4) return {};
        const auto handle = [&](std::size_t i) { return toFloat(curve.at(first + i)); };
        if (!isSpine4_) return {Curve::Kind::OfWeight, {handle(0), handle(1), handle(2), handle(3)}};
        const float start = timeOf(key);
        const float length = timeOf(keys.at(index + 1)) - start;
        if (length <= 0) return {};
        return {Curve::Kind::OfValue,
                {(handle(0) - start) / length, handle(1), (handle(2) - start) / length, handle(3)}};
    }

    template <typename ReadValues>
    void addTracks(Index target, const Json& keys, std::initializer_list<Field> fields, ReadValues readValues) {
        const std::size_t first = animation_.tracks.size();
        for (const Field field : fields) animation_.tracks.push_back({field, target});
        for (std::size_t index = 0; index < keys.items().size(); ++index) {
            const Json& key = in_.enter(keys.at(index));
            const Values values = readValues(key);
            for (std::size_t channel = 0; channel < fields.size(); ++channel) {
                animation_.tracks[first + channel].keys.push_back(
                    {timeOf(key), static_cast<float>(values[channel]), readCurve(keys, index, channel)});
            }
        }
    }

    /// Spine 4 calls every single number "value".
    void addTrack(Index target, const Json& keys, Field field, std::string_view olderName, double fallback = 0) {
        addTracks(target, keys, {field},
                  [&](const Json& key) { return Values{in_.number(key, isSpine4_ ? "value" : olderName, fallback)}; });
    }

    void readBoneTimeline(Index bone, const std::string& type, const Json& keys) {
        const auto readPair = [&](std::string_view name, Field x, Field y, double fallback) {
            if (!type.starts_with(name)) return;
            if (type != name) return addTrack(bone, keys, type.ends_with('x') ? x : y, "value", fallback);
            addTracks(bone, keys, {x, y}, [&](const Json& key) {
                return Values{in_.number(key, "x", fallback), in_.number(key, "y", fallback)};
            });
        };
        readPair("translate", Field::X, Field::Y, 0);
        readPair("scale", Field::ScaleX, Field::ScaleY, 1);
        readPair("shear", Field::ShearX, Field::ShearY, 0);
        if (type == "rotate") addTrack(bone, keys, isSpine4_ ? Field::Rotation : Field::ShortRotation, "angle");
        if (type == "inherit")
            addTracks(bone, keys, {Field::InheritMode},
                      [&](const Json& key) { return Values{in_.choice<double>(key, "inherit", inheritNames)}; });
    }

    void readSlotTimeline(Index slot, const std::string& type, const Json& keys) {
        using enum Field;
        const bool hasAlpha = !type.starts_with("rgb") || type.starts_with("rgba");
        const auto readColors = [&](const Json& key) {
            const Rgba light = in_.color(key, key.has("light") ? "light" : "color");
            const Rgba dark = in_.color(key, "dark", Rgba(0));
            return hasAlpha ? Values{light.r, light.g, light.b, light.a, dark.r, dark.g, dark.b}
                            : Values{light.r, light.g, light.b, dark.r, dark.g, dark.b};
        };
        if (type == "color" || type == "rgba") addTracks(slot, keys, {Red, Green, Blue, Alpha}, readColors);
        if (type == "twoColor" || type == "rgba2")
            addTracks(slot, keys, {Red, Green, Blue, Alpha, DarkRed, DarkGreen, DarkBlue}, readColors);
        if (type == "rgb") addTracks(slot, keys, {Red, Green, Blue}, readColors);
        if (type == "rgb2") addTracks(slot, keys, {Red, Green, Blue, DarkRed, DarkGreen, DarkBlue}, readColors);
        if (type == "alpha") addTrack(slot, keys, Alpha, "value");
        if (type != "attachment") return;
        addTracks(slot, keys, {Placeholder}, [&](const Json& key) {
            const Index placeholder = in_.builder.placeholder(slot, key["name"].text());
            return Values{placeholder != none ? placeholder : -1.0};
        });
    }

    void readIkTimeline(Index constraint, const Json& keys) {
        using enum Field;
        addTracks(constraint, keys, {IkMix, Softness, BendsPositive, Compresses, Stretches}, [&](const Json& key) {
            const auto flag = [&](const char* name, bool fallback = false) {
                return key[name].boolean(fallback) ? 1.0 : 0.0;
            };
            return Values{in_.number(key, "mix", 1), in_.number(key, "softness"), flag("bendPositive", true),
                          flag("compress"), flag("stretch")};
        });
    }

    Values mixesOf(const Json& key) {
        const auto [rotation, position, scale, shear] = readMixes(in_, key);
        return {rotation, position.x, position.y, scale.x, scale.y, shear};
    }

    void readTransformTimeline(Index constraint, const Json& keys) {
        using enum Field;
        addTracks(constraint, keys, {MixRotation, MixX, MixY, MixScaleX, MixScaleY, MixShear},
                  [&](const Json& key) { return mixesOf(key); });
    }

    void readPathTimeline(Index constraint, const std::string& type, const Json& keys) {
        using enum Field;
        if (type == "position") addTrack(constraint, keys, PathPosition, "position");
        if (type == "spacing") addTrack(constraint, keys, PathSpacing, "spacing");
        if (type == "mix")
            addTracks(constraint, keys, {PathMixRotation, PathMixX, PathMixY},
                      [&](const Json& key) { return mixesOf(key); });
    }

    void readSkinTimelines(Index skin, const Json& slots) {
        for (const auto& [slotName, attachments, position] : slots.members()) {
            const Index slot = enter(in_.slots, slotName, attachments);
            for (const Json::Member& entry : attachments.members()) {
                const Index attachment = in_.builder.findAttachment(skin, slot, entry.key);
                readDeforms(slot, attachment, entry.value.isArray() ? entry.value : entry.value["deform"]);
                readSequenceSteps(slot, attachment, entry.value["sequence"]);
            }
        }
    }

    void readDeforms(Index slot, Index attachment, const Json& keys) {
        if (keys.items().empty()) return;
        AttachmentTrack<Deform>& track = animation_.deforms.emplace_back(AttachmentTrack<Deform>{{}, slot, attachment});
        for (std::size_t index = 0; index < keys.items().size(); ++index) {
            const Json& key = in_.enter(keys.at(index));
            track.keys.push_back({.time = timeOf(key), .curve = readCurve(keys, index, 0)});
            track.values.push_back(
                {in_.wholeNumber(in_.number(key, "offset"), "offset"), in_.numbers(key, "vertices")});
        }
    }

    void readSequenceSteps(Index slot, Index attachment, const Json& keys) {
        constexpr auto modes = std::to_array<std::string_view>(
            {"hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse"});
        if (keys.items().empty()) return;
        auto& track = animation_.sequences.emplace_back(AttachmentTrack<SequenceStep>{{}, slot, attachment});
        for (const Json& key : keys.items()) {
            track.keys.push_back({.time = timeOf(in_.enter(key))});
            track.values.push_back(
                {.mode = in_.choice<SequenceStep::Mode>(key, "mode", modes),
                 .index = in_.wholeNumber(in_.number(key, "index"), "index"),
                 .delay = in_.number(key, "delay", track.values.empty() ? 0 : track.values.back().delay)});
        }
    }

    void readDrawOrder(const Json& keys) {
        for (const Json& key : keys.items()) {
            animation_.drawOrder.keys.push_back({.time = timeOf(key)});
            std::vector<SlotShift>& shifts = animation_.drawOrder.values.emplace_back();
            for (const Json& shift : key["offsets"].items())
                shifts.push_back({enter(in_.slots, shift["slot"].text(), shift), shift["offset"].integer()});
        }
    }

    JsonSource& in_;
    bool isSpine4_;
    Animation animation_;
};

}  // namespace

void readJsonAnimation(JsonSource& in, const Json::Member& animation) {
    Animation read = JsonAnimationReader(in, animation.key).read(animation.value);
    in.enter(animation.value);
    in.builder.addAnimation(std::move(read));
}

}  // namespace quadshot::spine
