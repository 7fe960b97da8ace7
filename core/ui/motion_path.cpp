#include "core/ui/motion_path.h"

#include <algorithm>

namespace quadshot::ui {
namespace {

/// A chain of Bézier curves, measured by chords.
class MeasuredPath {
public:
    MeasuredPath(glm::dvec2 start, std::span<const Waypoint> between, glm::dvec2 end) : points_{start}, distances_{0} {
        Waypoint from{start};
        for (std::size_t i = 0; i <= between.size(); ++i) {
            const Waypoint to = i < between.size() ? between[i] : Waypoint{end};
            constexpr int chords = 200;
            for (int chord = 1; chord <= chords; ++chord) {
                const glm::dvec2 point =
                    pointOnBezier(from.point, from.out, to.in, to.point, static_cast<double>(chord) / chords);
                distances_.push_back(distances_.back() + glm::distance(points_.back(), point));
                points_.push_back(point);
            }
            from = to;
        }
    }

    /// At a share of its length. Outside 0 to 1, it goes straight on.
    glm::dvec2 at(double share) const {
        const double distance = share * distances_.back();
        const auto end = static_cast<std::size_t>(
            std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin());
        const double length = distances_[end] - distances_[end - 1];
        return glm::mix(points_[end - 1], points_[end], length > 0 ? (distance - distances_[end - 1]) / length : 0);
    }

private:
    std::vector<glm::dvec2> points_;
    std::vector<double> distances_;
};

}  // namespace

std::vector<Key> resampleAlongPaths(std::span<const Key> keys, std::span<const std::vector<Waypoint>> paths,
                                    double step) {
    std::vector<Key> samples;
    const auto nextTime = [&] { return keys[0].time + static_cast<double>(samples.size()) * step; };
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const Key& from = keys[i];
        const Key& to = keys[i + 1];
        if (nextTime() >= to.time) continue;
        const MeasuredPath path(glm::dvec2(from.value.numbers), paths[i], glm::dvec2(to.value.numbers));
        while (nextTime() < to.time) {
            const double share = (nextTime() - from.time) / (to.time - from.time);
            samples.push_back({nextTime(), {glm::dvec4(path.at(from.curve ? from.curve(share) : share), 0, 0)}});
        }
    }
    samples.push_back({keys.back().time, keys.back().value});
    return samples;
}

}  // namespace quadshot::ui
