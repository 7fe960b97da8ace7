#pragma once

#include "core/render/cpu/display_list.h"
#include "core/render/cpu/simd/lanes.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// These are pixels with room to multiply.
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

/// Gives left * right / 255, rounded to the nearest.
QUADSHOT_INLINE Pairs product(Pairs left, Pairs right) {
    const Pairs scaled = left * right + 128;
    return (scaled + (scaled >> 8)) >> 8;
}

QUADSHOT_INLINE Channels product(Channels left, Channels right) {
    return {product(left.redBlue, right.redBlue), product(left.greenAlpha, right.greenAlpha)};
}

/// Puts alpha in all four channels.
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

inline Pixels blended(Blend blend, RasterState::Equation equation, Pixels source, Pixels destination) {
    // A difference that stops at 0 is a sum of the complement that stops at 255.
    const Pixels excess = ~saturatingSum(~source, destination);
    if (equation == RasterState::Equation::Min) return source - excess;
    if (equation == RasterState::Equation::Max) return destination + excess;
    const Pixels fromSource = blended({blend.source, BlendFactor::Zero}, source, destination);
    const Pixels fromDestination = blended({BlendFactor::Zero, blend.destination}, source, destination);
    if (equation == RasterState::Equation::Subtract) return ~saturatingSum(~fromSource, fromDestination);
    if (equation == RasterState::Equation::ReverseSubtract) return ~saturatingSum(fromSource, ~fromDestination);
    return saturatingSum(fromSource, fromDestination);
}

constexpr std::uint32_t alphaBits = 0xFF000000;

QUADSHOT_INLINE Pixels blended(const Blending& blending, Pixels source, Pixels destination) {
    if (blending.isPlain()) return blended(blending.color, source, destination);
    const Pixels result = (blended(blending.color, blending.colorEquation, source, destination) & ~alphaBits) |
                          (blended(blending.alpha, blending.alphaEquation, source, destination) & alphaBits);
    return (result & blending.writtenBits) | (destination & ~blending.writtenBits);
}

QUADSHOT_END_VECTOR_CODE
