#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/skeleton/index.h"

namespace quadshot::skeleton {

/// A curve is the way from one key to the next.
struct Curve {
    enum class Kind : std::uint8_t {
        Linear,
        Stepped,
        /// This is a Bézier curve from (0, 0) to (1, 1), which turns the share of the time into the share of the
        /// change.
        OfWeight,
        /// This is Spine 4's curve, whose y is the value itself.
        OfValue,
    };
    Kind kind = Kind::Linear;
    /// These are the x and y of each handle. x is a share of the time.
    std::array<float, 4> handles{};
};

struct Key {
    float time = 0;
    float value = 0;
    Curve curve{};
};

/// A span says where a time lies among the keys. The time is not before the first key.
struct KeySpan {
    std::size_t from = 0;
    /// This is equal to `from` after the last key.
    std::size_t to = 0;
    double share = 0;
};

std::optional<KeySpan> spanAt(std::span<const Key> keys, double time);
double interpolate(const Curve& curve, double from, double to, double share);

/// These are keys whose values are not numbers. There is one value for each key.
template <typename T>
struct Keyed {
    std::vector<Key> keys{};
    std::vector<T> values{};
};

/// A deform is a list of zeros, with `offsets` written from `first` on.
struct Deform {
    std::size_t first = 0;
    std::vector<float> offsets{};
};

struct SlotShift {
    Index slot = 0;
    int offset = 0;
};

/// Each listed slot goes to its own index plus its offset, and the others fill the gaps. `order` has a place for each
/// slot. A shift that leads outside it or to a place that is taken is ignored.
void arrangeSlots(std::span<const SlotShift> shifts, std::span<Index> order);

/// Gives the most shifts that one key has.
std::size_t maxShifts(const Keyed<std::vector<SlotShift>>& order);

}  // namespace quadshot::skeleton
