#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/ui/curves.h"
#include "core/ui/property.h"

namespace quadshot::ui {

struct Key {
    /// It is in seconds, or in frames for Cocos Studio.
    double time = 0;
    PropertyValue value;
    /// Towards the next key.
    Curve curve{};
    /// In place of the curve, for one number: the handles of a Bézier curve, from this key and from the next.
    /// They are in seconds and in the number's own units.
    std::optional<std::array<glm::dvec2, 2>> handles{};
};

/// The keys of one number of a value.
struct Channel {
    enum class Extrapolation : std::uint8_t { Line, Hold, Loop, PingPong };

    /// The number's index in the value.
    int part = 0;
    /// In order of time. There is at least one.
    std::vector<Key> keys{};
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;

    double valueAt(double time, double slack) const;
};

/// The uniform of a renderer's material that a track sets.
struct UniformTarget {
    int pass = 0;
    std::string name;
    /// The material changes for all its users. Otherwise the renderer gets a copy of its own.
    bool isShared = false;
};

struct Track {
    enum class Form : std::uint8_t {
        Plain,
        /// The channels are those of a colour, and are rounded.
        Color,
        /// The keys are quaternions (x, y, z, w), and the value is their angles.
        Quaternion,
        /// The keys are mixed in floats, as Cocos2d-x mixes them.
        Floats,
        /// They are mixed in floats too, and then rounded down to the channels of a colour.
        Bytes,
    };

    /// The names of the children that lead from the Animation's node to the one that it changes.
    std::vector<std::string> path;
    const Property* property = nullptr;
    /// Those of the whole value, in order of time. A track has either these or channels.
    std::vector<Key> keys{};
    std::vector<Channel> channels{};
    Form form = Form::Plain;
    /// A type of component that the node must have, where the file reaches a property of the node through one.
    std::optional<std::size_t> through{};
    /// With this, the property is a renderer's `uniforms`.
    std::optional<UniformTarget> uniform{};

    /// A time within `slack` of a key is on that key. A part that has no channel stays as it is in `present`.
    PropertyValue valueAt(double time, double slack, const PropertyValue& present = {}) const;
};

struct ClipAsset {
    std::string name;
    double duration = 0;
    double speed = 1;
    bool loops = false;
    bool pingPongs = false;
    bool isReversed = false;
    /// At the end of a round it shows the start of the next one.
    bool skipsEnd = false;
    /// One of its tracks has a uniform.
    bool setsUniforms = false;
    /// A time that is this near to a key is on that key.
    double slack = 1e-6;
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
