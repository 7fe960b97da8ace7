#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/skeleton/spine/shared_names.h"

namespace quadshot::spine {

/// These numbers can be keyed. They are grouped by what they belong to.
enum class Field : std::uint8_t {
    // These are a bone's.
    X,
    Y,
    /// Before Spine 4, it goes the short way from key to key.
    ShortRotation,
    Rotation,
    ScaleX,
    ScaleY,
    ShearX,
    ShearY,
    InheritMode,
    // These are a slot's. Its placeholder is -1 for none.
    Placeholder,
    Red,
    Green,
    Blue,
    Alpha,
    DarkRed,
    DarkGreen,
    DarkBlue,
    // These are an IK constraint's.
    IkMix,
    Softness,
    BendsPositive,
    Compresses,
    Stretches,
    // These are a transform constraint's.
    MixRotation,
    MixX,
    MixY,
    MixScaleX,
    MixScaleY,
    MixShear,
    // These are a path constraint's.
    PathPosition,
    PathSpacing,
    PathMixRotation,
    PathMixX,
    PathMixY,
};

/// Tells whether the field jumps from key to key, whatever their curves.
constexpr bool isDiscrete(Field field) {
    using enum Field;
    return field == InheritMode || field == Placeholder || field == BendsPositive || field == Compresses ||
           field == Stretches;
}

/// A track has the keys of one number. A timeline of a file has a track for each of its channels.
struct Track {
    Field field = Field::X;
    Index target = 0;
    std::vector<Key> keys{};
};

/// This says which picture of a sequence shows from a key on.
struct SequenceStep {
    enum class Mode : std::uint8_t { Hold, Once, Loop, PingPong, OnceReverse, LoopReverse, PingPongReverse };
    Mode mode = Mode::Hold;
    Index index = 0;
    double delay = 0;

    Index pictureAfter(double seconds, Index count) const;
};

/// These keys count only while a slot shows one attachment.
template <typename T>
struct AttachmentTrack : Keyed<T> {
    Index slot = 0;
    Index attachment = 0;
};

struct Animation {
    std::string name;
    float duration = 0;
    std::vector<Track> tracks{};
    std::vector<AttachmentTrack<Deform>> deforms{};
    std::vector<AttachmentTrack<SequenceStep>> sequences{};
    Keyed<std::vector<SlotShift>> drawOrder{};
};

}  // namespace quadshot::spine
