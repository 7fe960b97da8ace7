#pragma once

#include <span>
#include <vector>

#include "core/ui/clip.h"

namespace quadshot::ui {

/// A point that a node passes between two keys, with the handles of the Bézier curves that end and start there.
struct Waypoint {
    glm::dvec2 point;
    glm::dvec2 in = point;
    glm::dvec2 out = point;
};

/// Keys `step` seconds apart, with no curves, that follow the paths. `paths[i]` leads from key i to the next.
/// The engine plays these, and not the paths themselves.
std::vector<Key> resampleAlongPaths(std::span<const Key> keys, std::span<const std::vector<Waypoint>> paths,
                                    double step);

}  // namespace quadshot::ui
