#include "core/import/creator2/clip_reader.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/ui/motion_path.h"

namespace quadshot::creator2 {
namespace {

using creator::numberIn;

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

class ClipReader : public creator::ClipBuilder {
public:
    using ClipBuilder::ClipBuilder;

    ui::ClipAsset read() && {
        if (!saved["_name"].text().empty()) clip.name = saved["_name"].text();
        constexpr double shareThatIsOnAKey = 1e-6;
        clip.slack = clip.duration * shareThatIsOnAKey;
        const Json& curves = saved["curveData"];
        readNode(curves, {});
        for (const Json::Member& below : curves["paths"].members()) {
            const std::vector<std::string_view> names = split(below.key, '/');
            readNode(below.value, {names.begin(), names.end()});
        }
        return finish();
    }

private:
    void readNode(const Json& curves, const std::vector<std::string>& path) {
        for (const Json::Member& property : curves["props"].members()) readTrack(property.key, property.value, path);
        for (const Json::Member& component : curves["comps"].members()) {
            if (!mayBeSeen(component.key)) continue;
            const std::string owner = component.key.substr(component.key.starts_with("cc.") ? 3 : 0);
            for (const Json::Member& property : component.value.members())
                readTrack(owner + "." + property.key, property.value, path);
        }
    }

    void readTrack(const std::string& name, const Json& keys, const std::vector<std::string>& path) {
        if (keys.items().empty()) return;
        const ui::Property* property = playable(name);
        if (property == nullptr) {
            unplayed.insert(name);
            return;
        }
        countKeys(static_cast<double>(keys.items().size() + path.size()), keys);
        ui::Track track{path, property};
        std::vector<std::vector<ui::Waypoint>> paths;
        for (const Json& key : keys.items()) {
            // The editor keeps them in order. One that is not cannot come before the key that it follows.
            const double time = std::max(numberIn(key["frame"]), track.keys.empty() ? 0 : track.keys.back().time);
            // This is the one combination that Creator 2's cc.easing lacks.
            const bool isLinear = key["curve"].text() == "elasticOutIn";
            track.keys.push_back(
                {time, valueOf(key["value"], *property), isLinear ? ui::Curve() : curveOf(key["curve"])});
            countKeys(static_cast<double>(paths.emplace_back(waypointsOf(key["motionPath"])).size()) * keysPerWaypoint,
                      key);
        }
        if (name == "position" && !std::ranges::all_of(paths, [](const auto& each) { return each.empty(); })) {
            const double rate = std::max(numberIn(saved["sample"], 60), 1.0);
            countKeys((track.keys.back().time - track.keys[0].time) * rate, keys);
            track.keys = ui::resampleAlongPaths(track.keys, paths, 1 / rate);
        }
        clip.tracks.push_back(std::move(track));
    }

    /// A waypoint counts as this many keys, since it takes far longer to measure than a key to read.
    static constexpr double keysPerWaypoint = 20;
};

}  // namespace

ui::ClipAsset readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame) {
    return ClipReader(file, findFrame).read();
}

}  // namespace quadshot::creator2
