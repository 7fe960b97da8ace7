#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/skeleton/dragonbones/part_reader.h"
#include "core/skeleton/keys.h"

namespace quadshot::dragonbones {
namespace {

// A .dbbin is "DBDT", a version, the length of a JSON header, that header, and arrays of little-endian numbers.
constexpr std::size_t headerStart = 12;

std::uint32_t unsignedAt(const Source& source, std::uint64_t offset, std::size_t bytes) {
    if (offset + bytes > source.bytes.size()) throw InputError({source.file}, "the file ends too soon");
    std::uint32_t value = 0;
    for (std::size_t i = bytes; i-- > 0;)
        value = value << 8U | static_cast<std::uint8_t>(source.bytes[static_cast<std::size_t>(offset) + i]);
    return value;
}

class BinaryPartReader : public PartReader {
public:
    BinaryPartReader(const Source& source, const Json& header)
        : PartReader(source.file),
          source_(source),
          offsets_(header["offset"]),
          start_(headerStart + headerOf(source).bytes.size()) {}

    void readMesh(const Json& display, Draft& draft) override {
        const Place start = placeOf(display["offset"]);
        meshAt_[start] = static_cast<Index>(draft.armature.meshes.size());
        Mesh& mesh = draft.armature.meshes.emplace_back();
        const Place vertices = word(Array::Integers, start);
        const Place corners = word(Array::Integers, start + 1) * 3;
        const Place floats = word(Array::Integers, start + 2);
        for (Place i = 0; i < vertices; ++i) {
            mesh.points.push_back(pointAt(floats + i * 2));
            mesh.uvs.push_back(pointAt(floats + (vertices + i) * 2));
        }
        for (Place i = 0; i < corners; ++i)
            mesh.triangles.push_back(static_cast<Index>(word(Array::Integers, start + 4 + i)));
        if (const int weights = integer(Array::Integers, start + 3); weights >= 0)
            readWeights(static_cast<Place>(weights), mesh);
    }

    void readTimelines(const Json& json, const Draft& draft, Animation& animation) override {
        draft_ = &draft;
        animation_ = &animation;
        firstInteger_ = placeOf(json["offset"].at(0));
        firstFloat_ = placeOf(json["offset"].at(1));
        firstFrame_ = placeOf(json["offset"].at(2));
        if (json["action"].isNumber()) readActions(placeOf(json["action"]));
        if (json["zOrder"].isNumber()) read(json["zOrder"], {Kind::Order});
        readGroup(json["bone"], draft.bones, {Kind::Bone, Kind::Translation, Kind::Rotation, Kind::Scale});
        readGroup(json["slot"], draft.slots, {Kind::Display, Kind::Color, Kind::Deform});
        readGroup(json["constraint"], draft.constraints, {Kind::Ik});
    }

private:
    using Kind = Timeline::Kind;
    using Place = std::uint64_t;
    /// They are in the order of the header's list of offsets and lengths.
    enum class Array : std::uint8_t { Integers, Floats, KeyIntegers, KeyFloats, Keys, Timelines };
    /// A timeline starts with these, and then has the place of each key.
    enum Field : std::uint8_t { Stretch, Lead, KeyCount, DeformPlace, FirstValue, FirstKey };

    static Place placeOf(const Json& number) { return static_cast<Place>(std::max(number.integer(), 0)); }

    std::uint32_t item(Array array, Place index, std::size_t bytes) {
        charge(1, offsets_);
        const Place first = start_ + placeOf(offsets_.at(static_cast<std::size_t>(array) * 2));
        return unsignedAt(source_, first + index * bytes, bytes);
    }

    Place word(Array array, Place index) { return item(array, index, 2); }
    int integer(Array array, Place index) { return static_cast<std::int16_t>(item(array, index, 2)); }

    double real(Array array, Place index) {
        const auto value = std::bit_cast<float>(item(array, index, 4));
        return std::isfinite(value) ? value : 0;
    }

    Point pointAt(Place index) { return {real(Array::Floats, index), real(Array::Floats, index + 1)}; }

    void readWeights(Place start, Mesh& mesh) {
        const Place bones = start + 2;
        Place next = bones + word(Array::Integers, start);
        Place floats = word(Array::Integers, start + 1);
        mesh.isWeighted = true;
        mesh.points.clear();
        for (Index vertex = 0; vertex < mesh.uvs.size(); ++vertex) {
            for (Place left = word(Array::Integers, next++); left > 0; --left, floats += 3) {
                const auto bone = static_cast<Index>(word(Array::Integers, bones + word(Array::Integers, next++)));
                mesh.influences.push_back({vertex, bone, real(Array::Floats, floats)});
                mesh.points.push_back(pointAt(floats + 1));
            }
        }
    }

    /// The result is the place of the key's frame number, which its own fields follow.
    Place keyOf(Place timeline, Place key) { return firstFrame_ + word(Array::Timelines, timeline + FirstKey + key); }

    void readActions(Place timeline) {
        const Json& actions = draft_->json["actions"];
        for (Place key = 0, keys = word(Array::Timelines, timeline + KeyCount); key < keys; ++key) {
            const Place at = keyOf(timeline, key);
            const Action usual{.animation = "", .frame = static_cast<double>(word(Array::Keys, at))};
            for (Place i = 0, count = word(Array::Keys, at + 1); i < count; ++i) {
                const Json& action = actions.at(static_cast<std::size_t>(word(Array::Keys, at + 2 + i)));
                charge(action["name"].text().size() + action["gotoAndPlay"].text().size(), action);
                addAction(action, *draft_, usual, animation_->actions);
            }
        }
    }

    void readGroup(const Json& group, const Names& targets, std::initializer_list<Kind> kinds) {
        for (const auto& [name, kindsAndPlaces, position] : group.members()) {
            const Index target = targets[name];
            for (std::size_t i = 0; target != none && i + 1 < kindsAndPlaces.items().size(); i += 2) {
                for (const Kind kind : kinds) {
                    if (kindsAndPlaces.at(i).integer() == static_cast<int>(kind))
                        read(kindsAndPlaces.at(i + 1), {kind, target});
                }
            }
        }
    }

    void read(const Json& place, Timeline timeline) {
        const Place start = placeOf(place);
        if (timeline.kind == Kind::Deform) {
            const auto found = meshAt_.find(word(Array::KeyIntegers, deformOf(start)));
            if (found == meshAt_.end() || found->second >= draft_->armature.meshes.size()) return;
            timeline.mesh = found->second;
        }
        timeline.stretch = static_cast<double>(word(Array::Timelines, start + Stretch)) / 100;
        timeline.lead = static_cast<double>(word(Array::Timelines, start + Lead)) / 100;
        const bool tweens = timeline.kind != Kind::Order && timeline.kind != Kind::Display;
        for (Place key = 0, keys = word(Array::Timelines, start + KeyCount); key < keys; ++key) {
            const Place at = keyOf(start, key);
            const auto frame = static_cast<double>(word(Array::Keys, at));
            if (key > 0 && frame < timeline.keys.back().frame)
                fail(place, "the keys of this timeline are out of order");
            timeline.keys.push_back({frame, tweens ? tweenAt(at + 1) : Tween()});
            readValues(start, key, timeline);
        }
        if (!timeline.keys.empty()) animation_->timelines.push_back(std::move(timeline));
    }

    Tween tweenAt(Place at) {
        const Place kind = word(Array::Keys, at);
        Tween tween{kind < static_cast<Place>(Tween::Kind::Curve) ? static_cast<Tween::Kind>(kind) : Tween::Kind::Line};
        if (tween.kind == Tween::Kind::Samples) {
            for (Place i = 0, count = word(Array::Keys, at + 1); i < count; ++i)
                tween.numbers.push_back(integer(Array::Keys, at + 2 + i) / 10000.0);
        } else if (tween.kind > Tween::Kind::Samples) {
            tween.strength = integer(Array::Keys, at + 1) / 100.0;
        }
        return tween;
    }

    void readValues(Place start, Place key, Timeline& timeline) {
        std::vector<double>& values = timeline.values;
        const Place first = word(Array::Timelines, start + FirstValue);
        const auto addFloats = [&](std::initializer_list<double> units) {
            Place at = firstFloat_ + first + key * units.size();
            for (const double unit : units) values.push_back(real(Array::KeyFloats, at++) * unit);
        };
        constexpr double radian = 180 / std::numbers::pi;
        switch (timeline.kind) {
            case Kind::Order: return readOrder(keyOf(start, key) + 1, values);
            case Kind::Bone: return addFloats({1, 1, radian, radian, 1, 1});
            case Kind::Rotation: return addFloats({radian, radian});
            case Kind::Translation:
            case Kind::Scale: return addFloats({1, 1});
            case Kind::Display: return values.push_back(integer(Array::Keys, keyOf(start, key) + 1));
            case Kind::Deform: return readDeform(deformOf(start), firstFloat_ + first, key, timeline);
            case Kind::Color:
                // Alpha comes first in the file.
                for (const Place channel : {1U, 2U, 3U, 0U}) {
                    const Place color = word(Array::KeyIntegers, firstInteger_ + first + key);
                    values.push_back(integer(Array::Integers, color + channel) / 100.0);
                }
                return;
            case Kind::Ik:
                values.push_back(integer(Array::KeyIntegers, firstInteger_ + first + key * 2 + 1) / 100.0);
                values.push_back(integer(Array::KeyIntegers, firstInteger_ + first + key * 2));
        }
    }

    void readOrder(Place at, std::vector<double>& values) {
        std::vector<skeleton::SlotShift> shifts;
        for (int place = 0, count = integer(Array::Keys, at); place < count; ++place) {
            const int slot = integer(Array::Keys, ++at);
            shifts.push_back({static_cast<Index>(slot), place - slot});
        }
        std::vector<Index> order(draft_->armature.slots.size());
        charge(order.size(), offsets_);
        arrangeSlots(shifts, order);
        values.insert(values.end(), order.begin(), order.end());
    }

    Place deformOf(Place timeline) { return firstInteger_ + word(Array::Timelines, timeline + DeformPlace); }

    /// Each key has only the span of numbers that change. Those around it are stored once.
    void readDeform(Place deform, Place firstValue, Place key, Timeline& timeline) {
        const Place count = word(Array::KeyIntegers, deform + 1);
        const Place changing = word(Array::KeyIntegers, deform + 2);
        const Place before = word(Array::KeyIntegers, deform + 3);
        const Place constant = firstFloat_ + word(Array::KeyIntegers, deform + 4);
        const std::size_t numbers = draft_->armature.meshes[timeline.mesh].points.size() * 2;
        charge(numbers > count ? numbers - static_cast<std::size_t>(count) : 0, offsets_);
        for (Place i = 0; i < numbers; ++i) {
            Place at = i < before ? constant + i : firstValue + key * changing + i - before;
            if (i >= before + changing) at = constant + i - changing;
            timeline.values.push_back(i < count ? real(Array::KeyFloats, at) : 0);
        }
    }

    const Source& source_;
    const Json& offsets_;
    Place start_;
    /// A deform names its mesh by its place among the integers.
    std::map<Place, Index> meshAt_;
    const Draft* draft_ = nullptr;
    Animation* animation_ = nullptr;
    /// The animation's part of three arrays starts at these.
    Place firstInteger_ = 0;
    Place firstFloat_ = 0;
    Place firstFrame_ = 0;
};

}  // namespace

bool isBinary(const Source& source) {
    return source.bytes.starts_with("DBDT");
}

Source headerOf(const Source& source) {
    const std::size_t length = unsignedAt(source, headerStart - 4, 4);
    if (length > source.bytes.size() - headerStart) throw InputError({source.file}, "the file ends inside its header");
    return {source.file, source.bytes.substr(headerStart, length)};
}

std::unique_ptr<PartReader> makeBinaryPartReader(const Source& source, const Json& header) {
    return std::make_unique<BinaryPartReader>(source, header);
}

}  // namespace quadshot::dragonbones
