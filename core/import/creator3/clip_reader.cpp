#include "core/import/creator3/clip_reader.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/import/creator3/track_target.h"
#include "core/ui/components.h"

namespace quadshot::creator3 {
namespace {

using creator::numberIn;
using PartNames = std::array<std::string_view, 4>;
constexpr PartNames vectorParts{"x", "y", "z", "w"};
constexpr PartNames colorParts{"r", "g", "b", "a"};
constexpr PartNames sizeParts{"width", "height"};

// These are the interpolation modes of a key. 0 is linear.
constexpr int holdsValue = 1;
constexpr int followsTangents = 2;

std::optional<int> partNamed(std::string_view name) {
    for (const PartNames& names : {vectorParts, colorParts, sizeParts}) {
        const auto index = std::ranges::find(names, name) - names.begin();
        if (!name.empty() && index < std::ssize(names)) return static_cast<int>(index);
    }
    return std::nullopt;
}

/// Gives the handle of a cubic key, as it points forwards in time.
glm::dvec2 handleOf(const Json& key, const std::string& side, double span) {
    const glm::dvec2 direction(1, numberIn(key[side + "Tangent"]));
    const bool isWeighted = (key["tangentWeightMode"].integer() & (side == "left" ? 1 : 2)) != 0;
    return direction * (isWeighted ? numberIn(key[side + "TangentWeight"]) / glm::length(direction) : span / 3);
}

ui::Channel::Extrapolation extrapolationOf(const Json& mode) {
    const int number = mode.integer(1);
    return static_cast<ui::Channel::Extrapolation>(number >= 0 && number <= 3 ? number : 1);
}

glm::dvec4 termsOf(const Json& turn) {
    return {numberIn(turn["x"]), numberIn(turn["y"]), numberIn(turn["z"]), numberIn(turn["w"], 1)};
}

class TrackReader : public creator::ClipBuilder {
public:
    using ClipBuilder::ClipBuilder;

    ui::ClipAsset read() && {
        clip.skipsEnd = clip.loops && !clip.pingPongs && !clip.isReversed;
        for (const Json& track : listIn(saved["_tracks"])) readTrack(at(track));
        if (saved["_tracks"].items().empty()) {
            for (const Json& curve : listIn(saved["_curves"])) readOldCurve(at(curve));
        }
        for (const Json& player : listIn(saved["_embeddedPlayers"])) {
            const Json& playable = at(at(player)["playable"]);
            // The editor saves a player whose clip was never chosen, and it plays nothing.
            const bool playsClip = playable["__type__"].text() == "cc.animation.EmbeddedAnimationClipPlayable";
            if (playsClip ? playable["clip"].isObject() : playable.isObject()) unplayed.insert("embedded players");
        }
        return finish();
    }

private:
    const Json& at(const Json& value) const { return objectIn(file, value); }

    /// Many tracks may refer to one list, so each use of it counts.
    const Json::Array& listIn(const Json& list) {
        countKeys(static_cast<double>(list.items().size()), list);
        return list.items();
    }

    /// It has no keys yet, and no property if it is not played.
    ui::Track trackTo(const Json& steps, const Json& proxy, std::string& name) {
        for (const Json& step : listIn(steps)) {
            for (const Json* text : {&step, &at(step)["path"], &at(step)["component"]}) countText(*text);
        }
        const TrackTarget target = followPath(file, steps);
        countKeys(static_cast<double>(target.names.size()), steps);
        ui::Track track{target.names};
        if (!target.componentClass.empty() && !mayBeSeen(target.componentClass)) return track;
        name = target.propertyName();
        if (proxy.isObject()) {
            aimAtUniform(track, target, proxy);
            return track;
        }
        track.property = playable(name);
        if (target.member == "rotation") track.form = ui::Track::Form::Quaternion;
        if (name == "color" || name.ends_with("Color")) track.form = ui::Track::Form::Color;
        for (std::size_t type = 0; type < std::variant_size_v<ui::Component>; ++type) {
            if (ui::typeNameOf(type) == target.component) track.through = type;
        }
        return track;
    }

    void aimAtUniform(ui::Track& track, const TrackTarget& target, const Json& proxy) {
        const bool isShared = target.member == "sharedMaterials.0" || target.member == "sharedMaterial" ||
                              target.member == "customMaterial";
        const auto found = ui::propertiesNamed(target.component + ".uniforms");
        if (found.empty() || !proxy["uniformName"].isText() ||
            !(isShared || target.member == "materials.0" || target.member == "material"))
            return;
        countText(proxy["uniformName"]);
        track.property = found[0];
        track.uniform = {std::max(proxy["passIndex"].integer(), 0), proxy["uniformName"].text(), isShared};
    }

    /// Keeps the track if it has a key, and can be played.
    void add(ui::Track track, const std::string& name, const Json& proxy) {
        std::erase_if(track.channels, [](const ui::Channel& each) { return each.keys.empty(); });
        if (track.keys.empty() && track.channels.empty()) return;
        if (proxy["channelIndex"].isNumber() && track.channels.size() == 1)
            track.channels[0].part = std::clamp(proxy["channelIndex"].integer(), 0, 3);
        using enum ui::Property::Type;
        const bool fits = track.property != nullptr &&
                          (track.channels.empty()
                               ? !track.uniform
                               : track.form != ui::Track::Form::Quaternion &&
                                     (track.uniform || track.property->type <= Color || track.property->type == Flag));
        if (fits) {
            clip.setsUniforms = clip.setsUniforms || track.uniform;
            clip.tracks.push_back(std::move(track));
        } else if (!name.empty()) {
            unplayed.insert(shortened(name));
        }
    }

    /// Calls `makeKey(value, index)` for each value that has a time.
    template <typename MakeKey>
    std::vector<ui::Key> readKeys(const Json& times, const Json& values, MakeKey makeKey) {
        std::vector<ui::Key> keys;
        const std::size_t count = std::min(times.items().size(), values.items().size());
        countKeys(static_cast<double>(count), values);
        for (std::size_t i = 0; i < count; ++i) {
            ui::Key key = makeKey(at(values.at(i)), i);
            // The editor keeps them in order. One that is not cannot come before the key that it follows.
            key.time = std::max(numberIn(times.at(i)), keys.empty() ? numberIn(times.at(i)) : keys.back().time);
            keys.push_back(std::move(key));
        }
        return keys;
    }

    static ui::Curve easingOf(const Json& key) {
        const Json& easing = key["easingMethod"];
        if (key["interpolationMode"].integer() == holdsValue) return ui::namedCurve("constant");
        return easing.isNumber() ? ui::numberedCurve(easing.integer()) : curveOf(easing);
    }

    ui::Channel readChannel(const Json& channel, int part) {
        const Json& curve = at(at(channel)["_curve"]);
        const Json& times = curve["_times"];
        const auto makeKey = [&](const Json& key, std::size_t i) {
            ui::Key made{0, {glm::dvec4(numberIn(key["value"]))}, easingOf(key)};
            const double span = numberIn(times.at(i + 1)) - numberIn(times.at(i));
            if (key["interpolationMode"].integer() == followsTangents)
                made.handles = {handleOf(key, "right", span), -handleOf(at(curve["_values"].at(i + 1)), "left", span)};
            return made;
        };
        return {part, readKeys(times, curve["_values"], makeKey), extrapolationOf(curve["preExtrapolation"]),
                extrapolationOf(curve["postExtrapolation"])};
    }

    ui::PropertyValue wholeValueOf(const Json& value, const ui::Track& track) {
        if (track.form == ui::Track::Form::Quaternion) return {termsOf(value)};
        return track.property != nullptr ? valueOf(value, *track.property) : ui::PropertyValue();
    }

    void readTrack(const Json& entry) {
        const Json& binding = at(entry["_binding"]);
        const Json& proxy = at(binding["proxy"]);
        std::string name;
        ui::Track track = trackTo(at(binding["path"])["_paths"], proxy, name);
        const std::string& type = entry["__type__"].text();
        const Json& curve = at(at(entry["_channel"])["_curve"]);
        if (type == "cc.animation.RealTrack") {
            track.channels.push_back(readChannel(entry["_channel"], 0));
        } else if (type == "cc.animation.ObjectTrack") {
            track.keys = readKeys(curve["_times"], curve["_values"], [&](const Json& value, std::size_t /*index*/) {
                return ui::Key{0, wholeValueOf(value, track), ui::namedCurve("constant")};
            });
        } else if (type == "cc.animation.QuatTrack") {
            track.keys = readKeys(curve["_times"], curve["_values"], [&](const Json& key, std::size_t /*index*/) {
                return ui::Key{0, wholeValueOf(at(key["value"]), track), easingOf(key)};
            });
        } else {
            if (type == "cc.animation.ColorTrack" && track.uniform) track.form = ui::Track::Form::Color;
            readChannels(entry, track);
        }
        add(std::move(track), name, proxy);
    }

    void readChannels(const Json& entry, ui::Track& track) {
        const int count = std::min(entry["_nComponents"].integer(4), 4);
        int index = 0;
        for (const Json& channel : listIn(entry["_channels"])) {
            const int part =
                at(channel).has("property") ? partNamed(at(channel)["property"].text()).value_or(count) : index;
            if (part < count) track.channels.push_back(readChannel(channel, part));
            ++index;
        }
    }

    /// Reads a curve in the form of 3.0 to 3.2.
    void readOldCurve(const Json& curve) {
        const bool isPart = curve.has("commonTarget");
        const auto common = static_cast<std::size_t>(Json(numberIn(curve["commonTarget"])).integer());
        const Json& target = isPart ? at(saved["_commonTargets"].at(common)) : curve;
        const Json& proxy = at(target["valueAdapter"]);
        std::string name;
        ui::Track track = trackTo(target["modifiers"], proxy, name);
        const Json& data = at(curve["data"]);
        const Json& first = at(data["values"].at(0));
        const bool isTurn = track.form == ui::Track::Form::Quaternion;
        const bool isMixed =
            track.uniform || (track.property != nullptr && track.property->type <= ui::Property::Type::Color);
        if (isPart) {
            if (const std::optional<int> part = partNamed(curve["modifiers"].at(0).text()))
                track.channels.push_back(readOldChannel(data, *part, ""));
        } else if (isTurn || !isMixed) {
            track.keys = readOldKeys(data, [&](const Json& value) { return wholeValueOf(value, track); });
        } else if (!first.isObject()) {
            track.channels.push_back(readOldChannel(data, 0, ""));
        } else {
            if (first.has("r")) track.form = ui::Track::Form::Color;
            for (const std::string_view part : first.has("r")       ? colorParts
                                               : first.has("width") ? sizeParts
                                                                    : vectorParts) {
                if (first.has(part)) track.channels.push_back(readOldChannel(data, partNamed(part).value_or(0), part));
            }
        }
        add(std::move(track), name, proxy);
    }

    /// With no member, each value is a number.
    ui::Channel readOldChannel(const Json& data, int part, std::string_view member) {
        return {part, readOldKeys(data, [&](const Json& value) {
                    return ui::PropertyValue{glm::dvec4(numberIn(member.empty() ? value : value[member]))};
                })};
    }

    std::vector<ui::Key> readOldKeys(const Json& data, const std::function<ui::PropertyValue(const Json&)>& read) {
        const int index = Json(numberIn(data["keys"])).integer();
        const Json onlyAtStart = Json::Array{0};
        const Json& times = index < 0 ? onlyAtStart : saved["_keys"].at(static_cast<std::size_t>(index));
        const bool steps = !data["interpolate"].boolean(true);
        const Json& easings = data["easingMethods"];
        std::vector<ui::Key> keys = readKeys(times, data["values"], [&](const Json& value, std::size_t i) {
            const Json& easing = data.has("easingMethod") ? data["easingMethod"] : easings.at(i);
            return ui::Key{0, read(value), steps ? ui::namedCurve("constant") : curveOf(easing)};
        });
        if (steps || data.has("easingMethod")) return keys;
        countKeys(static_cast<double>(easings.members().size()), easings);
        for (const Json::Member& easing : easings.members()) {
            const double key = parseNumber(easing.key).value_or(-1);
            if (key >= 0 && key < static_cast<double>(keys.size()))
                keys[static_cast<std::size_t>(key)].curve = curveOf(easing.value);
        }
        return keys;
    }
};

}  // namespace

ui::ClipAsset readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame) {
    return TrackReader(file, findFrame).read();
}

}  // namespace quadshot::creator3
