#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/draw/command.h"
#include "core/ui/assets.h"
#include "core/ui/curves.h"

namespace quadshot::ui {

class Document;

/// What a key holds. Its property says which member that is.
struct KeyValue {
    glm::dvec4 numbers{};
    AssetRef<FrameAsset> frame{};
    std::string text{};

    bool operator==(const KeyValue& other) const {
        return numbers == other.numbers && frame.asset == other.frame.asset && frame.isSet() == other.frame.isSet() &&
               text == other.text;
    }
};

/// Something of a node that a clip can change.
struct AnimatedProperty {
    /// The first four are mixed between keys.
    enum class Kind : std::uint8_t { Number, Point, Scale, Color, Flag, Frame, Text };
    /// What it means for Widgets and Layouts.
    enum class Effect : std::uint8_t { None, Moves, Resizes };

    /// As the editor calls it: "opacity", or "Sprite.spriteFrame".
    std::string_view name;
    Kind kind;
    Effect effect;
    /// It does nothing if the node lacks the component.
    void (*set)(Document& document, NodeId id, const KeyValue& value);

    /// Null if no clip can change it.
    static const AnimatedProperty* named(std::string_view name);
};

struct Key {
    /// In seconds.
    double time = 0;
    KeyValue value;
    /// Towards the next key.
    Curve curve{};
};

struct Track {
    /// The names of the children that lead from the Animation's node to the one that it changes.
    std::vector<std::string> path;
    const AnimatedProperty* property = nullptr;
    /// In order of time. There is at least one.
    std::vector<Key> keys{};

    /// A time within `slack` of a key is on that key.
    KeyValue valueAt(double time, double slack) const;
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
