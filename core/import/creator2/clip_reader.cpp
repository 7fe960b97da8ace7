#include "core/import/creator2/clip_reader.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/creator/saved_object.h"
#include "core/ui/motion_path.h"

namespace quadshot::creator2 {
namespace {

using PropertyKind = ui::Property::Type;

/// The editor saves some of its input fields as texts, which JavaScript then uses as numbers.
double numberIn(const Json& value, double fallback = 0) {
    return value.isText() ? parseNumber(value.text()).value_or(fallback) : value.number(fallback);
}

/// A list, an object with x, y and z, or one number for all.
glm::dvec4 vectorOf(const Json& value, double fallback) {
    if (value.isNumber() || value.isText()) return glm::dvec4(numberIn(value, fallback));
    const auto part = [&](std::size_t index, std::string_view key) {
        return numberIn(value.isArray() ? value.at(index) : value[key], fallback);
    };
    if (value.has("width")) return {part(0, "width"), part(1, "height"), 0, 0};
    return {part(0, "x"), part(1, "y"), part(2, "z"), 0};
}

ui::Curve curveOf(const Json& curve) {
    if (curve.items().size() != 4) return ui::namedCurve(curve.text());
    return ui::bezierCurve({numberIn(curve.at(0)), numberIn(curve.at(1))},
                           {numberIn(curve.at(2)), numberIn(curve.at(3))});
}

/// The engine takes no part of a path that has a malformed point.
std::vector<ui::Waypoint> waypointsOf(const Json& path) {
    std::vector<ui::Waypoint> points;
    for (const Json& point : path.items()) {
        if (point.items().size() != 6) return {};
        const auto pair = [&](std::size_t at) {
            return glm::dvec2(numberIn(point.at(at)), numberIn(point.at(at + 1)));
        };
        points.push_back({pair(0), pair(2), pair(4)});
    }
    return points;
}

class ClipReader {
public:
    ClipReader(const Json& saved, const Path& file, const FindFrame& findFrame)
        : saved_(saved), file_(file.string()), findFrame_(findFrame) {}

    ui::ClipAsset read() && {
        // The bits of cc.WrapMode.
        constexpr int loop = 2;
        constexpr int pingPong = 16;
        constexpr int reverse = 32;
        const int mode = Json(numberIn(creator::savedField(saved_, "wrapMode"))).integer();
        clip_ = {.name = saved_["_name"].text().empty() ? Path(file_).stem().string() : saved_["_name"].text(),
                 .duration = numberIn(saved_["_duration"]),
                 .speed = numberIn(saved_["speed"], 1),
                 .loops = (mode & loop) != 0,
                 .pingPongs = (mode & pingPong) != 0,
                 .isReversed = (mode & reverse) != 0};
        const Json& curves = saved_["curveData"];
        readNode(curves, {});
        for (const Json::Member& below : curves["paths"].members()) {
            const std::vector<std::string_view> names = split(below.key, '/');
            readNode(below.value, {names.begin(), names.end()});
        }
        clip_.unplayed.assign(unplayed_.begin(), unplayed_.end());
        return std::move(clip_);
    }

private:
    void readNode(const Json& curves, const std::vector<std::string>& path) {
        for (const Json::Member& property : curves["props"].members()) readTrack(property.key, property.value, path);
        for (const Json::Member& component : curves["comps"].members()) {
            // Scripts are not run, and sound is not seen.
            if (component.key.find('.') == std::string::npos || component.key == "cc.AudioSource") continue;
            const std::string owner = component.key.substr(component.key.starts_with("cc.") ? 3 : 0);
            for (const Json::Member& property : component.value.members())
                readTrack(owner + "." + property.key, property.value, path);
        }
    }

    /// Gives null for a property that no clip can play here.
    static const ui::Property* playable(const std::string& name) {
        const std::span<const ui::Property* const> found = ui::propertiesNamed(name);
        if (found.empty() || found[0]->name != name || !found[0]->isAnimated) return nullptr;
        const PropertyKind type = found[0]->type;
        const bool isFrame = type == PropertyKind::Asset && found[0]->assetKind == ui::AssetKind::Frame;
        const bool isReference =
            type == PropertyKind::Asset || type == PropertyKind::Node || type == PropertyKind::Data;
        return (isReference && !isFrame) || type == PropertyKind::Blend ? nullptr : found[0];
    }

    ui::PropertyValue valueOf(const Json& value, const ui::Property& property) const {
        switch (property.type) {
            case PropertyKind::Pair:
            case PropertyKind::Point: return {vectorOf(value, 0)};
            case PropertyKind::Scale: return {vectorOf(value, 1)};
            case PropertyKind::Color: {
                const Color color = creator::toColor(value);
                return {{color.r, color.g, color.b, color.a}};
            }
            case PropertyKind::Flag: return {glm::dvec4(value.boolean(value.number() != 0) ? 1 : 0)};
            case PropertyKind::Choice:
                return {glm::dvec4(
                    std::clamp<double>(numberIn(value), 0, static_cast<double>(property.choices.size() - 1)))};
            case PropertyKind::Asset: return {.asset = findFrame_(value).as<void>()};
            case PropertyKind::Text:
                return {.text = value.isNumber() ? fmt::format("{}", value.number()) : value.text()};
            case PropertyKind::Integer:
                return {glm::dvec4(std::clamp<double>(numberIn(value), property.range.first, property.range.second))};
            default: return {glm::dvec4(numberIn(value))};
        }
    }

    void readTrack(const std::string& name, const Json& keys, const std::vector<std::string>& path) {
        if (keys.items().empty()) return;
        const ui::Property* property = playable(name);
        if (property == nullptr) {
            unplayed_.insert(name);
            return;
        }
        countKeys(static_cast<double>(keys.items().size() + path.size()), keys);
        ui::Track track{path, property};
        std::vector<std::vector<ui::Waypoint>> paths;
        for (const Json& key : keys.items()) {
            // The editor keeps them in order. One that is not cannot come before the key that it follows.
            const double time = std::max(numberIn(key["frame"]), track.keys.empty() ? 0 : track.keys.back().time);
            track.keys.push_back({time, valueOf(key["value"], *property), curveOf(key["curve"])});
            countKeys(static_cast<double>(paths.emplace_back(waypointsOf(key["motionPath"])).size()) * keysPerWaypoint,
                      key);
        }
        if (name == "position" && !std::ranges::all_of(paths, [](const auto& each) { return each.empty(); })) {
            const double rate = std::max(numberIn(saved_["sample"], 60), 1.0);
            countKeys((track.keys.back().time - track.keys[0].time) * rate, keys);
            track.keys = ui::resampleAlongPaths(track.keys, paths, 1 / rate);
        }
        clip_.tracks.push_back(std::move(track));
    }

    void countKeys(double keys, const Json& at) {
        keys_ += keys;
        if (!limits::clipKeys.allows(keys_)) limits::clipKeys.refuse(keys_, {file_, at.position});
    }

    /// What a waypoint counts as, since it takes far longer to measure than a key to read.
    static constexpr double keysPerWaypoint = 20;

    const Json& saved_;
    std::string file_;
    const FindFrame& findFrame_;
    ui::ClipAsset clip_;
    std::set<std::string> unplayed_;
    double keys_ = 0;
};

}  // namespace

ui::ClipAsset readClip(const Json& saved, const Path& file, const FindFrame& findFrame) {
    if (saved["__type__"].text() != "cc.AnimationClip")
        throw InputError({file.string(), saved.position}, "it is not a cc.AnimationClip");
    return ClipReader(saved, file, findFrame).read();
}

}  // namespace quadshot::creator2
