#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace quadshot::spine {

/// Into one of a skeleton's lists.
using Index = std::uint32_t;
constexpr Index none = std::numeric_limits<Index>::max();

/// The way from one key to the next.
struct Curve {
    enum class Kind : std::uint8_t {
        Linear,
        Stepped,
        /// A Bézier curve from (0, 0) to (1, 1), which turns the share of the time into the share of the change.
        OfWeight,
        /// Spine 4's, whose y is the value itself.
        OfValue,
    };
    Kind kind = Kind::Linear;
    /// x and y of each handle. x is a share of the time.
    std::array<float, 4> handles{};
};

struct Key {
    float time = 0;
    float value = 0;
    Curve curve{};
};

/// A time that is not before the first key.
struct KeySpan {
    std::size_t from = 0;
    /// Equal to `from` after the last key.
    std::size_t to = 0;
    double share = 0;
};

std::optional<KeySpan> spanAt(std::span<const Key> keys, double time);
double interpolate(const Curve& curve, double from, double to, double share);

/// The numbers that can be keyed, by what they belong to.
enum class Field : std::uint8_t {
    // A bone's.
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
    // A slot's. Its placeholder is -1 for none.
    Placeholder,
    Red,
    Green,
    Blue,
    Alpha,
    DarkRed,
    DarkGreen,
    DarkBlue,
    // An IK constraint's.
    IkMix,
    Softness,
    BendsPositive,
    Compresses,
    Stretches,
    // A transform constraint's.
    MixRotation,
    MixX,
    MixY,
    MixScaleX,
    MixScaleY,
    MixShear,
    // A path constraint's.
    PathPosition,
    PathSpacing,
    PathMixRotation,
    PathMixX,
    PathMixY,
};

/// Whether it jumps from key to key, whatever their curves.
constexpr bool isDiscrete(Field field) {
    using enum Field;
    return field == InheritMode || field == Placeholder || field == BendsPositive || field == Compresses ||
           field == Stretches;
}

/// The keys of one number. A timeline of a file has a track for each of its channels.
struct Track {
    Field field = Field::X;
    Index target = 0;
    std::vector<Key> keys{};
};

/// Keys whose values are not numbers. There is one value for each key.
template <typename T>
struct Keyed {
    std::vector<Key> keys{};
    std::vector<T> values{};
};

/// A list of zeros, with `offsets` written from `first` on.
struct Deform {
    std::size_t first = 0;
    std::vector<float> offsets{};
};

/// Which picture of a sequence shows from a key on.
struct SequenceStep {
    enum class Mode : std::uint8_t { Hold, Once, Loop, PingPong, OnceReverse, LoopReverse, PingPongReverse };
    Mode mode = Mode::Hold;
    Index index = 0;
    double delay = 0;

    Index pictureAfter(double seconds, Index count) const;
};

/// What counts only while a slot shows one attachment.
template <typename T>
struct AttachmentTrack : Keyed<T> {
    Index slot = 0;
    Index attachment = 0;
};

struct SlotShift {
    Index slot = 0;
    int offset = 0;
};

/// Each listed slot goes to its own index plus its offset, and the others fill the gaps. `order` has a place for each
/// slot. A shift that leads outside it or to a place that is taken is ignored.
void arrangeSlots(std::span<const SlotShift> shifts, std::span<Index> order);

/// The most shifts that one key has.
std::size_t maxShifts(const Keyed<std::vector<SlotShift>>& order);

struct Animation {
    std::string name;
    float duration = 0;
    std::vector<Track> tracks{};
    std::vector<AttachmentTrack<Deform>> deforms{};
    std::vector<AttachmentTrack<SequenceStep>> sequences{};
    Keyed<std::vector<SlotShift>> drawOrder{};
};

}  // namespace quadshot::spine
