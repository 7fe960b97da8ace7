#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/ui/curves.h"
#include "core/ui/property.h"

namespace quadshot::ui {

struct Key {
    /// In seconds.
    double time = 0;
    PropertyValue value;
    /// Towards the next key.
    Curve curve{};
};

struct Track {
    /// The names of the children that lead from the Animation's node to the one that it changes.
    std::vector<std::string> path;
    const Property* property = nullptr;
    /// In order of time. There is at least one.
    std::vector<Key> keys{};

    /// A time within `slack` of a key is on that key.
    PropertyValue valueAt(double time, double slack) const;
};

struct ClipAsset {
    std::string name;
    double duration = 0;
    double speed = 1;
    bool loops = false;
    bool pingPongs = false;
    bool isReversed = false;
    std::vector<Track> tracks{};
    /// The properties that it changes in the engine, but not here.
    std::vector<std::string> unplayed{};

    /// The time that is shown when the clip's clock, which `speed` drives, has come to `clock`.
    double timeAt(double clock) const;
    bool hasEndedAt(double clock) const {
        return speed == 0 || duration <= 0 || (!loops && std::abs(clock) >= duration);
    }
};

}  // namespace quadshot::ui
