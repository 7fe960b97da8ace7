#pragma once

#include "core/draw/blend.h"
#include "core/render/cpu/simd/lanes.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// Pixels with room to multiply.
struct Channels {
    Pairs redBlue;
    Pairs greenAlpha;
};

QUADSHOT_INLINE Channels unpack(Pixels pixels) {
    return {as<Pairs>(pixels) & 0xFF, as<Pairs>(pixels) >> 8};
}

QUADSHOT_INLINE Pixels pack(Channels channels) {
    return as<Pixels>(channels.redBlue | channels.greenAlpha << 8);
}

QUADSHOT_INLINE Channels mix(Channels from, Channels to, Pairs weight) {
    return {mix(from.redBlue, to.redBlue, weight), mix(from.greenAlpha, to.greenAlpha, weight)};
}

/// left * right / 255, rounded to the nearest.
QUADSHOT_INLINE Pairs product(Pairs left, Pairs right) {
    const Pairs scaled = left * right + 128;
    return (scaled + (scaled >> 8)) >> 8;
}

QUADSHOT_INLINE Channels product(Channels left, Channels right) {
    return {product(left.redBlue, right.redBlue), product(left.greenAlpha, right.greenAlpha)};
}

/// Alpha in all four channels.
QUADSHOT_INLINE Channels alphaOf(Pixels pixels) {
    const Pairs alpha = doubled(as<Ints>(pixels >> 24));
    return {alpha, alpha};
}

QUADSHOT_INLINE Channels factorOf(BlendFactor factor, Pixels source, Pixels destination) {
    switch (factor) {
        case BlendFactor::Zero: break;
        case BlendFactor::One: return unpack(~Pixels{});
        case BlendFactor::SrcColor: return unpack(source);
        case BlendFactor::OneMinusSrcColor: return unpack(~source);
        case BlendFactor::SrcAlpha: return alphaOf(source);
        case BlendFactor::OneMinusSrcAlpha: return alphaOf(~source);
        case BlendFactor::DstAlpha: return alphaOf(destination);
        case BlendFactor::OneMinusDstAlpha: return alphaOf(~destination);
        case BlendFactor::DstColor: return unpack(destination);
        case BlendFactor::OneMinusDstColor: return unpack(~destination);
        case BlendFactor::SrcAlphaSaturate:
            return unpack(pack(alphaOf(source < ~destination ? source : ~destination)) | splat(black));
    }
    return unpack(Pixels{});
}

/// Each of the two terms is rounded to a level, as in Mesa.
QUADSHOT_INLINE Pixels blended(Blend blend, Pixels source, Pixels destination) {
    if (blend == premultipliedAlpha) return saturatingSum(source, pack(product(unpack(destination), alphaOf(~source))));
    return saturatingSum(pack(product(unpack(source), factorOf(blend.source, source, destination))),
                         pack(product(unpack(destination), factorOf(blend.destination, source, destination))));
}

QUADSHOT_END_VECTOR_CODE
