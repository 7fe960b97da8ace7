#include "core/skeleton/dragonbones/dragon_bones.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string_view>

#include "core/base/json.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::dragonbones {
namespace {

using skeleton::none;

/// A .dbbin is "DBDT", a version, the length of a JSON header, that header, and arrays of little-endian numbers.
class BinaryArrays {
public:
    static constexpr std::size_t headerStart = 12;
    /// By their place in the header's list of offsets and lengths.
    enum class Array : std::uint8_t { Integers = 0, Frames = 8, Timelines = 10 };

    static bool isBinary(const Source& source) { return source.bytes.starts_with("DBDT"); }

    static Source headerOf(const Source& source) {
        const std::size_t length =
            wordAt(source, headerStart - 4) + (std::size_t{wordAt(source, headerStart - 2)} << 16U);
        if (headerStart + length > source.bytes.size())
            throw InputError({source.file}, "the file ends inside its header");
        return {source.file, source.bytes.substr(headerStart, length)};
    }

    BinaryArrays(const Source& source, const Json& offsets)
        : source_(source), offsets_(offsets), start_(headerStart + headerOf(source).bytes.size()) {}

    std::uint16_t at(Array array, std::size_t index) {
        if (!limits::skeletonValues.allows(++reads_)) limits::skeletonValues.refuse(reads_, {source_.file});
        return wordAt(source_, start_ + offsetOf(offsets_.at(static_cast<std::size_t>(array))) + index * 2);
    }

    static std::size_t offsetOf(const Json& number) { return static_cast<std::size_t>(std::max(number.integer(), 0)); }

private:
    static std::uint16_t wordAt(const Source& source, std::size_t offset) {
        if (offset + 2 > source.bytes.size()) throw InputError({source.file}, "the file ends too soon");
        return static_cast<std::uint16_t>(static_cast<std::uint8_t>(source.bytes[offset]) |
                                          static_cast<std::uint8_t>(source.bytes[offset + 1]) << 8U);
    }

    const Source& source_;
    const Json& offsets_;
    std::size_t start_;
    int reads_ = 0;
};

skeleton::BlendMode blendModeOf(const Json& slot) {
    using enum skeleton::BlendMode;
    const std::string name = lowerCase(slot["blendMode"].text());
    return name == "add" ? Additive : name == "multiply" ? Multiply : name == "screen" ? Screen : Normal;
}

class ArmatureReader {
public:
    ArmatureReader(const Source& source, Diagnostics& diagnostics)
        : file_(source.file),
          root_(parseJson(BinaryArrays::isBinary(source) ? BinaryArrays::headerOf(source) : source, diagnostics)) {
        if (BinaryArrays::isBinary(source)) arrays_.emplace(source, root_["offset"]);
    }

    Armatures read() && {
        const Json& list = root_["armature"];
        if (!list.isArray())
            throw InputError({file_, root_.position}, R"(it has no list "armature", so it is not DragonBones data)");
        for (const Json& armature : itemsOf(list))
            armatureIndices_.emplace(armature["name"].text(), static_cast<Index>(&armature - list.items().data()));
        for (const Json& armature : list.items()) readArmature(armature, read_.all.emplace_back());
        depths_.resize(read_.all.size());
        for (Index armature = 0; armature < read_.all.size(); ++armature) measure(armature, 1);
        return std::move(read_);
    }

private:
    using Array = BinaryArrays::Array;
    using Indices = std::map<std::string, Index>;

    const Json::Array& itemsOf(const Json& list) const {
        limits::skeletonParts.check(list.items().size(), {file_, list.position});
        return list.items();
    }

    static Index find(const Indices& indices, const std::string& name) {
        const auto found = indices.find(name);
        return found != indices.end() ? found->second : none;
    }

    void readArmature(const Json& json, Armature& armature) {
        constexpr double usualFrameRate = 24;
        constexpr double sideIfUnknown = 100;
        armature.name = json["name"].text();
        armature.frameRate = json["frameRate"].number(root_["frameRate"].number());
        if (armature.frameRate <= 0) armature.frameRate = usualFrameRate;
        const auto side = [&](const char* key, double fallback) {
            const auto bound = static_cast<double>(limits::magnitude.max);
            return std::clamp(json["aabb"][key].number(fallback), -bound, bound);
        };
        armature.low = {side("x", -sideIfUnknown / 2), -side("y", -sideIfUnknown / 2) - side("height", sideIfUnknown)};
        armature.high = armature.low + skeleton::Point(side("width", sideIfUnknown), side("height", sideIfUnknown));

        slotIndices_.clear();
        for (const Json& slot : itemsOf(json["slot"])) {
            slotIndices_.emplace(slot["name"].text(), static_cast<Index>(armature.slots.size()));
            armature.slots.push_back({slot["name"].text(), blendModeOf(slot), slot["displayIndex"].integer()});
        }
        const Json::Array& skins = json["skin"].items();
        const auto usual = std::ranges::find_if(
            skins, [](const Json& skin) { return skin["name"].text().empty() || skin["name"].text() == "default"; });
        for (const Json& slot : (usual != skins.end() ? *usual : json["skin"].at(0))["slot"].items()) {
            const Index index = find(slotIndices_, slot["name"].text());
            if (index == none) continue;
            for (const Json& display : slot["display"].items())
                armature.slots[index].displays.push_back(readDisplay(display));
        }
        for (const Json& animation : itemsOf(json["animation"]))
            armature.animations.push_back(readAnimation(animation));
        const Json& action = json["defaultActions"].at(0);
        armature.defaultAnimation =
            skeleton::indexOf(armature.animations, action[action.has("gotoAndPlay") ? "gotoAndPlay" : "name"].text());
        if (armature.defaultAnimation == none && !armature.animations.empty()) armature.defaultAnimation = 0;
    }

    Display readDisplay(const Json& json) {
        const std::string type = json.has("type") ? json["type"].text() : "image";
        const std::string& name = json[json["path"].text().empty() ? "name" : "path"].text();
        if (type == "armature") return {.picture = "", .armature = find(armatureIndices_, name)};
        Display display{type == "image" || type == "mesh" ? name : ""};
        if (json.has("triangles")) display.triangles = json["triangles"].items().size() / 3;
        // In the array of integers, a mesh starts with its number of points and its number of triangles.
        if (arrays_ && type == "mesh" && json.has("offset"))
            display.triangles = arrays_->at(Array::Integers, BinaryArrays::offsetOf(json["offset"]) + 1);
        return display;
    }

    Animation readAnimation(const Json& json) {
        Animation animation{json["name"].text(), static_cast<double>(json["duration"].integer(1)),
                            json["playTimes"].integer(1)};
        if (arrays_) {
            readBinaryKeys(json, animation);
            return animation;
        }
        for (const Json& timeline : json["slot"].items()) {
            spine::Track track{spine::Field::Placeholder, find(slotIndices_, timeline["name"].text())};
            forEachFrame(timeline[timeline.has("displayFrame") ? "displayFrame" : "frame"],
                         [&](float start, const Json& frame) {
                             track.keys.push_back(
                                 {start, static_cast<float>(frame["value"].integer(frame["displayIndex"].integer()))});
                         });
            if (track.target != none) animation.displays.push_back(std::move(track));
        }
        forEachFrame(json["zOrder"]["frame"], [&](float start, const Json& frame) {
            animation.order.keys.push_back({start});
            std::vector<spine::SlotShift>& shifts = animation.order.values.emplace_back();
            const Json::Array& pairs = frame["zOrder"].items();
            for (std::size_t i = 0; i + 1 < pairs.size(); i += 2)
                shifts.push_back({static_cast<Index>(pairs[i].integer()), pairs[i + 1].integer()});
        });
        return animation;
    }

    template <typename Callback>
    static void forEachFrame(const Json& frames, Callback callback) {
        float start = 0;
        for (const Json& frame : frames.items()) {
            callback(start, frame);
            start += static_cast<float>(std::max(frame["duration"].integer(1), 0));
        }
    }

    /// Calls `callback` with each key's frame number, and the place of its values in the array of frames.
    template <typename Callback>
    void forEachBinaryFrame(const Json& animation, const Json& timeline, Callback callback) {
        constexpr std::size_t keyCountField = 2;
        constexpr std::size_t firstKeyField = 5;
        const std::size_t start = BinaryArrays::offsetOf(timeline);
        const std::size_t firstFrame = BinaryArrays::offsetOf(animation["offset"].at(2));
        const std::size_t keys = arrays_->at(Array::Timelines, start + keyCountField);
        for (std::size_t key = 0; key < keys; ++key) {
            const std::size_t frame = firstFrame + arrays_->at(Array::Timelines, start + firstKeyField + key);
            callback(static_cast<float>(arrays_->at(Array::Frames, frame)), frame + 1);
        }
    }

    void readBinaryKeys(const Json& json, Animation& animation) {
        constexpr int displayTimeline = 20;
        for (const auto& [name, typesAndOffsets, position] : json["slot"].members()) {
            spine::Track track{spine::Field::Placeholder, find(slotIndices_, name)};
            for (std::size_t i = 0; i + 1 < typesAndOffsets.items().size(); i += 2) {
                if (typesAndOffsets.at(i).integer() != displayTimeline) continue;
                forEachBinaryFrame(json, typesAndOffsets.at(i + 1), [&](float start, std::size_t values) {
                    track.keys.push_back(
                        {start, static_cast<float>(static_cast<std::int16_t>(arrays_->at(Array::Frames, values)))});
                });
            }
            if (track.target != none) animation.displays.push_back(std::move(track));
        }
        if (!json["zOrder"].isNumber()) return;
        forEachBinaryFrame(json, json["zOrder"], [&](float start, std::size_t values) {
            animation.order.keys.push_back({start});
            std::vector<spine::SlotShift>& shifts = animation.order.values.emplace_back();
            const std::size_t slots = arrays_->at(Array::Frames, values);
            for (std::size_t place = 0; place < slots; ++place) {
                const int slot = arrays_->at(Array::Frames, values + 1 + place);
                shifts.push_back({static_cast<Index>(slot), static_cast<int>(place) - slot});
            }
        });
    }

    /// Sets `maxWork`. An armature that holds itself ends at the limit of depth.
    void measure(Index index, int depth) {
        limits::armatureDepth.check(depth + depths_[index], {file_});
        Armature& armature = read_.all[index];
        if (armature.maxWork > 0) return;
        double work = 1;
        int below = 0;
        for (const Animation& animation : armature.animations)
            work = std::max(work, static_cast<double>(animation.displays.size() + maxShifts(animation.order)));
        for (const Slot& slot : armature.slots) {
            double largest = 0;
            for (const Display& display : slot.displays) {
                largest = std::max(largest, static_cast<double>(display.triangles));
                if (display.armature == none) continue;
                measure(display.armature, depth + 1);
                largest = std::max(largest, read_.all[display.armature].maxWork);
                below = std::max(below, depths_[display.armature] + 1);
            }
            work += 1 + largest;
        }
        armature.maxWork = work;
        depths_[index] = below;
    }

    std::string file_;
    Json root_;
    std::optional<BinaryArrays> arrays_;
    Indices armatureIndices_;
    /// Of the armature that is being read.
    Indices slotIndices_;
    /// For each armature that has been measured, how many levels lie below it.
    std::vector<int> depths_;
    Armatures read_;
};

double frameOf(const Animation& animation, int playTimes, double frames) {
    const int times = playTimes < 0 ? animation.playTimes : playTimes;
    const bool hasEnded = animation.frames <= 0 || (times > 0 && frames >= times * animation.frames);
    return hasEnded ? animation.frames : std::fmod(frames, animation.frames);
}

/// The slots of an armature inside a slot take the blend mode of that slot.
void addSlots(const Armatures& armatures, const Atlas& atlas, const Playing& playing, double seconds,
              const Armature& outermost, std::optional<skeleton::BlendMode> holderBlend, skeleton::Figure& figure) {
    const Armature& armature = armatures.all[playing.armature];
    std::vector<int> shown;
    for (const Slot& slot : armature.slots) shown.push_back(slot.display);
    std::vector<Index> order(shown.size());
    spine::arrangeSlots({}, order);
    if (playing.animation != none) {
        const Animation& animation = armature.animations[playing.animation];
        const double frame = frameOf(animation, playing.playTimes, seconds * armature.frameRate);
        for (const spine::Track& track : animation.displays) {
            if (const auto span = spanAt(track.keys, frame))
                shown[track.target] = static_cast<int>(track.keys[span->from].value);
        }
        if (const auto span = spanAt(animation.order.keys, frame))
            arrangeSlots(animation.order.values[span->from], order);
    }

    for (const Index index : order) {
        const Slot& slot = armature.slots[index];
        const auto number = static_cast<std::size_t>(shown[index]);
        if (number >= slot.displays.size()) continue;
        const Display& display = slot.displays[number];
        if (display.armature != none) {
            addSlots(armatures, atlas, {display.armature, armatures.all[display.armature].defaultAnimation}, seconds,
                     outermost, holderBlend.value_or(slot.blend), figure);
            if (!figure.pieces.empty()) figure.pieces.back().endsNested = true;
        } else if (!display.picture.empty() && atlas.pictures.contains(display.picture)) {
            const auto first = static_cast<Index>(figure.vertices.size());
            figure.vertices.insert(figure.vertices.end(), {{outermost.low}, {outermost.high}});
            for (std::size_t i = 0; i < display.triangles; ++i)
                figure.indices.insert(figure.indices.end(), {first, first + 1, first + 1});
            figure.endPiece({.slot = slot.name, .blend = holderBlend.value_or(slot.blend)});
        }
    }
}

}  // namespace

Armatures readArmatures(const Source& source, Diagnostics& diagnostics) {
    return ArmatureReader(source, diagnostics).read();
}

Atlas readAtlas(const Source& source, Diagnostics& diagnostics) {
    const Json root = parseJson(source, diagnostics);
    if (!root["SubTexture"].isArray())
        throw InputError({source.file, root.position},
                         R"(it has no list "SubTexture", so it is not a DragonBones atlas)");
    Atlas atlas{root["imagePath"].text(), {}};
    for (const Json& picture : root["SubTexture"].items()) atlas.pictures.insert(picture["name"].text());
    return atlas;
}

void makeFigure(const Armatures& armatures, const Atlas& atlas, const Playing& playing, double seconds,
                skeleton::Figure& figure) {
    figure.clear();
    addSlots(armatures, atlas, playing, seconds, armatures.all[playing.armature], std::nullopt, figure);
}

}  // namespace quadshot::dragonbones
