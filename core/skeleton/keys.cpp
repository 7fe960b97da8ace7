#include "core/skeleton/keys.h"

#include <algorithm>
#include <numeric>

#include "core/skeleton/plane.h"

namespace quadshot::skeleton {

std::optional<KeySpan> spanAt(std::span<const Key> keys, double time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, [](const Key& key) -> double { return key.time; });
    if (next == keys.begin()) return std::nullopt;
    const auto from = static_cast<std::size_t>(next - keys.begin()) - 1;
    if (next == keys.end()) return KeySpan{from, from, 0};
    const double start = keys[from].time;
    return KeySpan{from, from + 1, (time - start) / (next->time - start)};
}

double interpolate(const Curve& curve, double from, double to, double share) {
    if (curve.kind == Curve::Kind::Stepped || !(share > 0)) return from;
    if (curve.kind == Curve::Kind::Linear) return from + (to - from) * share;

    // Spine does not solve the curve, but follows ten chords of it.
    constexpr int chords = 10;
    const auto valueOf = [&](double y) { return curve.kind == Curve::Kind::OfValue ? y : from + (to - from) * y; };
    const auto& [x1, y1, x2, y2] = curve.handles;
    const Bezier bezier{{0, from}, {x1, valueOf(y1)}, {x2, valueOf(y2)}, {1, to}};
    Point before = bezier.start;
    Point after = bezier.at(1.0 / chords);
    for (int chord = 2; chord <= chords && after.x < share; ++chord) {
        before = after;
        after = bezier.at(static_cast<double>(chord) / chords);
    }
    return before.y + (after.y - before.y) * (share - before.x) / (after.x - before.x);
}

void arrangeSlots(std::span<const SlotShift> shifts, std::span<Index> order) {
    if (shifts.empty()) return std::iota(order.begin(), order.end(), 0);
    std::ranges::fill(order, none);
    std::vector<bool> isPlaced(order.size());
    for (const auto& [slot, offset] : shifts) {
        const auto place = static_cast<std::size_t>(std::int64_t{slot} + offset);
        if (slot >= order.size() || place >= order.size() || isPlaced[slot] || order[place] != none) continue;
        order[place] = slot;
        isPlaced[slot] = true;
    }
    Index next = 0;
    for (Index& place : order) {
        if (place != none) continue;
        while (isPlaced[next]) ++next;
        place = next++;
    }
}

std::size_t maxShifts(const Keyed<std::vector<SlotShift>>& order) {
    std::size_t count = 0;
    for (const std::vector<SlotShift>& shifts : order.values) count = std::max(count, shifts.size());
    return count;
}

}  // namespace quadshot::skeleton
