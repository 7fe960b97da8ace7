#include "core/render/cpu/clipping.h"

#include <cmath>
#include <utility>

namespace quadshot::cpu {
namespace {

constexpr int planeCount = 6;

/// The distance is negative outside. The planes are in the order of the outcode's bits.
float distanceFromPlane(int plane, const ClipVertex& vertex) {
    const Vec4& point = vertex.position;
    const std::array coordinates{-point.x, point.x, -point.y, point.y, point.z, -point.z};
    return coordinates[static_cast<std::size_t>(plane)] + point.w;
}

/// It starts from the end that is nearer to the plane, so two triangles that share the edge get the same point.
ClipVertex crossingOf(int plane, const ClipVertex& inside, const ClipVertex& outside, ClippedVaryings& store) {
    const bool outsideIsNearer = -distanceFromPlane(plane, outside) < distanceFromPlane(plane, inside);
    const ClipVertex& from = outsideIsNearer ? outside : inside;
    const ClipVertex& to = outsideIsNearer ? inside : outside;
    const float t = distanceFromPlane(plane, from) / (distanceFromPlane(plane, from) - distanceFromPlane(plane, to));
    std::span<float> varyings;
    if (!from.varyings.empty()) varyings = store.emplace_front(from.varyings.size());
    for (std::size_t i = 0; i < varyings.size(); ++i)
        varyings[i] = from.varyings[i] + t * (to.varyings[i] - from.varyings[i]);
    return {from.position + t * (to.position - from.position),
            from.uv + t * (to.uv - from.uv),
            from.color + t * (to.color - from.color),
            from.darkColor + t * (to.darkColor - from.darkColor),
            varyings,
            true};
}

bool hasFinitePosition(const ClipVertex& vertex) {
    const Vec4& point = vertex.position;
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z) && std::isfinite(point.w);
}

}  // namespace

ClippedPolygon::ClippedPolygon(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c, ClippedVaryings& store)
    : corners_{a, b, c} {
    if (!hasFinitePosition(a) || !hasFinitePosition(b) || !hasFinitePosition(c)) count_ = 0;
    const unsigned crossed = outcodeOf(a.position) | outcodeOf(b.position) | outcodeOf(c.position);
    for (int plane = 0; plane < planeCount; ++plane) {
        if ((crossed >> plane & 1U) != 0) cutBy(plane, store);
    }
}

void ClippedPolygon::cutBy(int plane, ClippedVaryings& store) {
    const auto before = corners_;
    const std::size_t countBefore = std::exchange(count_, 0);
    for (std::size_t i = 0; i < countBefore && count_ + 2 <= corners_.size(); ++i) {
        const ClipVertex& from = before[i];
        const ClipVertex& to = before[(i + 1) % countBefore];
        const bool startsInside = distanceFromPlane(plane, from) >= 0;
        if (startsInside) corners_[count_++] = from;
        if (startsInside != (distanceFromPlane(plane, to) >= 0))
            corners_[count_++] = startsInside ? crossingOf(plane, from, to, store) : crossingOf(plane, to, from, store);
    }
}

bool clipLine(ClipVertex& from, ClipVertex& to, ClippedVaryings& store) {
    if (!hasFinitePosition(from) || !hasFinitePosition(to)) return false;
    for (int plane = 0; plane < planeCount; ++plane) {
        const bool startsInside = distanceFromPlane(plane, from) >= 0;
        const bool endsInside = distanceFromPlane(plane, to) >= 0;
        if (!startsInside && !endsInside) return false;
        if (!startsInside) from = crossingOf(plane, to, from, store);
        if (!endsInside) to = crossingOf(plane, from, to, store);
    }
    return true;
}

}  // namespace quadshot::cpu
