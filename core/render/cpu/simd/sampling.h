#pragma once

#include "core/render/cpu/simd/mapped_shaders.h"

QUADSHOT_BEGIN_VECTOR_CODE

QUADSHOT_INLINE Floats fractionOf(Floats values) {
    const Floats bounded = clamped(values, -0x1p23F, 0x1p23F);
    const Floats rest = bounded - toFloats(truncated(bounded));
    return rest < 0 ? rest + 1 : rest;
}

/// These are the two texels that the bilinear filter reads along one axis, and the second's weight.
struct TexelSpan {
    Ints first;
    Ints second;
    Ints weight;
};

QUADSHOT_INLINE TexelSpan texelsAround(Floats coordinate, int size, bool repeats) {
    const Floats unit = repeats ? fractionOf(coordinate) : clamped(coordinate, 0.F, 1.F);
    const Ints position = truncated(unit * static_cast<float>(size << 8) + 0.5F) - 128;
    const Ints first = position >> 8;
    const Ints beforeStart = Ints{} + (repeats ? size - 1 : 0);
    const Ints afterEnd = Ints{} + (repeats ? 0 : size - 1);
    return {first < 0 ? beforeStart : first, first + 1 < size ? first + 1 : afterEnd, position & 0xFF};
}

QUADSHOT_INLINE Ints nearestTexel(Floats coordinate, int size, bool repeats) {
    const Floats unit = repeats ? fractionOf(coordinate) : clamped(coordinate, 0.F, 1.F);
    return clamped(truncated(unit * static_cast<float>(size)), 0, size - 1);
}

QUADSHOT_INLINE Ints startOfRow(const TextureView& texture, Ints row) {
    return clamped(row, 0, texture.storedRows - 1) * texture.size.width;
}

/// Neighbouring pixels mostly read neighbouring texels, and loading those is much faster than gathering them.
QUADSHOT_INLINE Neighbours neighboursAt(const TextureView& texture, Ints offsets) {
    const int first = offsets[0];
    const bool areClose = lanes > 4 && first + lanes < texture.size.width * texture.storedRows &&
                          lanesWhere(as<Pixels>(offsets - first) < unsigned{lanes}) == allLanes;
    return areClose ? pickNeighbours(texture.texels + first, offsets - first)
                    : gatherNeighbours(texture.texels, offsets);
}

QUADSHOT_INLINE Pixels sample(const TextureView& texture, Floats u, Floats v) {
    const auto [width, height] = texture.size;
    const Color* texels = texture.texels;
    if (texture.filter == Filter::Nearest)
        return gather(texels, startOfRow(texture, nearestTexel(v, height, texture.repeats)) +
                                  nearestTexel(u, width, texture.repeats));
    const TexelSpan columns = texelsAround(u, width, texture.repeats);
    const TexelSpan rows = texelsAround(v, height, texture.repeats);
    const Ints lower = startOfRow(texture, rows.first);
    const Ints upper = startOfRow(texture, rows.second);
    if (lanesWhere(columns.second == columns.first + 1) == allLanes) {
        return pack(bilinear(neighboursAt(texture, lower + columns.first), neighboursAt(texture, upper + columns.first),
                             columns.weight, rows.weight));
    }
    return pack(bilinear({gather(texels, lower + columns.first), gather(texels, lower + columns.second)},
                         {gather(texels, upper + columns.first), gather(texels, upper + columns.second)},
                         columns.weight, rows.weight));
}

QUADSHOT_END_VECTOR_CODE
