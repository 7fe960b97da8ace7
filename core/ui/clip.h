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
    /// The curve leads to the next key.
    Curve curve{};
    /// A key of one number may have the handles of a Bézier curve in place of `curve`. They are counted from this key
    /// and from the next, in seconds and in the number's own units.
    std::optional<std::array<glm::dvec2, 2>> handles{};
};

/// These are the keys of one number of a value.
struct Channel {
    enum class Extrapolation : std::uint8_t { Line, Hold, Loop, PingPong };

    /// This is the number's index in the value.
    int part = 0;
    /// The keys are in order of time. There is at least one.
    std::vector<Key> keys{};
    Extrapolation before = Extrapolation::Hold;
    Extrapolation after = Extrapolation::Hold;

    double valueAt(double time, double slack) const;
};

/// This is the uniform of a renderer's material that a track sets.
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

    /// These are the names of the children that lead from the Animation's node to the one that it changes.
    std::vector<std::string> path;
    const Property* property = nullptr;
    /// These are the keys of the whole value, in order of time. A track has either these or channels.
    std::vector<Key> keys{};
    std::vector<Channel> channels{};
    Form form = Form::Plain;
    /// The node must have this type of component, where the file reaches a property of the node through one.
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
    /// These are the properties that it changes in the engine, but not here.
    std::vector<std::string> unplayed{};

    /// Gives the time that is shown when the clip's clock, which `speed` drives, has come to `clock`.
    double timeAt(double clock) const;
    bool hasEndedAt(double clock) const {
        return speed == 0 || duration <= 0 || (!loops && std::abs(clock) >= duration);
    }
};

}  // namespace quadshot::ui
