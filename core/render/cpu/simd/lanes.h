#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/base/color.h"
#include "core/render/cpu/simd/target.h"

QUADSHOT_BEGIN_VECTOR_CODE

// This is the only file that names instructions. Each branch of a function gives the same bits as the portable one.

static_assert(std::endian::native == std::endian::little, "a pixel's red is taken to be its lowest byte");

constexpr int lanes = QUADSHOT_LANES;

using Pixels = std::uint32_t __attribute__((vector_size(4 * lanes)));
using Ints = std::int32_t __attribute__((vector_size(4 * lanes)));
using Floats = float __attribute__((vector_size(4 * lanes)));
/// This holds two channels of each pixel, in 16 bits each.
using Pairs = std::uint16_t __attribute__((vector_size(4 * lanes)));

/// A mask has a bit for each lane.
using LaneMask = unsigned;
constexpr LaneMask allLanes = (1U << lanes) - 1;

#if QUADSHOT_LANES == 16
using Native = __m512i;
#elif QUADSHOT_LANES == 8
using Native = __m256i;
#endif

template <typename To, typename From>
QUADSHOT_INLINE To as(From from) {
    return reinterpret_cast<To>(from);
}

template <typename Vector>
QUADSHOT_INLINE Vector load(const void* from) {
    Vector vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
}

template <typename Vector>
QUADSHOT_INLINE void store(void* to, Vector vector) {
    std::memcpy(to, &vector, sizeof vector);
}

/// Gives 0, 1, 2 and so on.
QUADSHOT_INLINE Ints laneNumbers() {
    constexpr std::array<std::int32_t, 16> numbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load<Ints>(numbers.data());
}

QUADSHOT_INLINE Pixels splat(Color color) {
    return Pixels{} + std::bit_cast<std::uint32_t>(color);
}

QUADSHOT_INLINE Floats toFloats(Ints values) {
    return __builtin_convertvector(values, Floats);
}

/// The values must be within the range of an int.
QUADSHOT_INLINE Ints truncated(Floats values) {
    return __builtin_convertvector(values, Ints);
}

/// This stands for Mesa's fused multiply-add, in a way that every CPU has: the product is exact in a double.
QUADSHOT_INLINE Floats fused(Floats a, Floats b, Floats added) {
    using Doubles = double __attribute__((vector_size(8 * lanes)));
    const Doubles product = __builtin_convertvector(a, Doubles) * __builtin_convertvector(b, Doubles);
    return __builtin_convertvector(product + __builtin_convertvector(added, Doubles), Floats);
}

QUADSHOT_INLINE Floats floored(Floats values) {
#if QUADSHOT_LANES == 16
    return as<Floats>(_mm512_maskz_roundscale_ps(allLanes, as<__m512>(values), _MM_FROUND_TO_NEG_INF));
#elif QUADSHOT_LANES == 8
    return as<Floats>(_mm256_floor_ps(as<__m256>(values)));
#else
    const Pixels sign = as<Pixels>(values) & 0x80000000;
    const Ints hasFraction = as<Floats>(as<Pixels>(values) ^ sign) < 0x1p23F;
    const Floats whole = toFloats(truncated(hasFraction ? values : Floats{}));
    return hasFraction ? as<Floats>(as<Pixels>(whole > values ? whole - 1 : whole) | sign) : values;
#endif
}

QUADSHOT_INLINE Floats squareRoots(Floats values) {
#if QUADSHOT_LANES == 16
    return as<Floats>(_mm512_maskz_sqrt_ps(allLanes, as<__m512>(values)));
#elif QUADSHOT_LANES == 8
    return as<Floats>(_mm256_sqrt_ps(as<__m256>(values)));
#else
    for (int lane = 0; lane < lanes; ++lane) values[lane] = __builtin_sqrtf(values[lane]);
    return values;
#endif
}

/// NaN becomes `min`.
template <typename Vector, typename Number>
QUADSHOT_INLINE Vector clamped(Vector values, Number min, Number max) {
    const Vector low = Vector{} + min;
    const Vector high = Vector{} + max;
    const Vector raised = values > low ? values : low;
    return raised < high ? raised : high;
}

/// `condition` is the result of a comparison.
QUADSHOT_INLINE LaneMask lanesWhere(Ints condition) {
#if QUADSHOT_LANES == 16
    return _mm512_movepi32_mask(as<Native>(condition));
#elif QUADSHOT_LANES == 8
    return static_cast<LaneMask>(_mm256_movemask_ps(as<__m256>(condition)));
#elif defined(QUADSHOT_WASM_LANES)
    return wasm_i32x4_bitmask(as<v128_t>(condition));
#else
    const auto bits = as<Pixels>(condition & (1 << laneNumbers()));
    LaneMask mask = 0;
    for (int lane = 0; lane < lanes; ++lane) mask |= bits[lane];
    return mask;
#endif
}

QUADSHOT_INLINE LaneMask lanesEqual(Pixels left, Pixels right) {
#if QUADSHOT_LANES == 16
    return _mm512_cmpeq_epi32_mask(as<Native>(left), as<Native>(right));
#else
    return lanesWhere(left == right);
#endif
}

/// It may read and write back the other lanes.
QUADSHOT_INLINE void storeLanes(void* to, LaneMask mask, Pixels pixels) {
#if QUADSHOT_LANES == 16
    _mm512_mask_storeu_epi32(to, static_cast<__mmask16>(mask), as<Native>(pixels));
#else
    const Ints bits = 1 << laneNumbers();
    store(to, (bits & static_cast<int>(mask)) == bits ? pixels : load<Pixels>(to));
#endif
}

QUADSHOT_INLINE Pixels gather(const Color* texels, Ints offsets) {
#if QUADSHOT_LANES == 16
    return as<Pixels>(_mm512_mask_i32gather_epi32(Native{}, allLanes, as<Native>(offsets), texels, 4));
#elif QUADSHOT_LANES == 8
    return as<Pixels>(_mm256_i32gather_epi32(reinterpret_cast<const int*>(texels), as<Native>(offsets), 4));
#else
    Pixels pixels{};
    for (int lane = 0; lane < lanes; ++lane) pixels[lane] = std::bit_cast<std::uint32_t>(texels[offsets[lane]]);
    return pixels;
#endif
}

/// These are texels, and those to the right of them.
struct Neighbours {
    Pixels left;
    Pixels right;
};

/// Takes both with one load for each lane.
QUADSHOT_INLINE Neighbours gatherNeighbours(const Color* texels, Ints offsets) {
#if QUADSHOT_LANES == 16
    const __m256i lowOffsets = _mm512_maskz_extracti64x4_epi64(0xF, as<Native>(offsets), 0);
    const __m256i highOffsets = _mm512_maskz_extracti64x4_epi64(0xF, as<Native>(offsets), 1);
    const auto low = as<Pixels>(_mm512_mask_i32gather_epi64(Native{}, 0xFF, lowOffsets, texels, 4));
    const auto high = as<Pixels>(_mm512_mask_i32gather_epi64(Native{}, 0xFF, highOffsets, texels, 4));
    return {__builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30),
            __builtin_shufflevector(low, high, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31)};
#elif QUADSHOT_LANES == 8
    const auto* pairs = reinterpret_cast<const long long*>(texels);
    const auto order = as<Native>(__builtin_shufflevector(offsets, offsets, 0, 1, 4, 5, 2, 3, 6, 7));
    const auto low = as<Pixels>(_mm256_i32gather_epi64(pairs, _mm256_castsi256_si128(order), 4));
    const auto high = as<Pixels>(_mm256_i32gather_epi64(pairs, _mm256_extracti128_si256(order, 1), 4));
    return {__builtin_shufflevector(low, high, 0, 2, 8, 10, 4, 6, 12, 14),
            __builtin_shufflevector(low, high, 1, 3, 9, 11, 5, 7, 13, 15)};
#elif QUADSHOT_LANES == 4
    using Wide = std::uint64_t __attribute__((vector_size(16)));
    const auto low =
        as<Pixels>(Wide{load<std::uint64_t>(texels + offsets[0]), load<std::uint64_t>(texels + offsets[1])});
    const auto high =
        as<Pixels>(Wide{load<std::uint64_t>(texels + offsets[2]), load<std::uint64_t>(texels + offsets[3])});
    return {__builtin_shufflevector(low, high, 0, 2, 4, 6), __builtin_shufflevector(low, high, 1, 3, 5, 7)};
#else
    return {gather(texels, offsets), gather(texels + 1, offsets)};
#endif
}

/// Does the same for offsets below `lanes`, which need no gather. It may read `lanes` + 1 texels.
QUADSHOT_INLINE Neighbours pickNeighbours(const Color* texels, Ints offsets) {
#if QUADSHOT_LANES == 16
    return {as<Pixels>(_mm512_maskz_permutexvar_epi32(allLanes, as<Native>(offsets), load<Native>(texels))),
            as<Pixels>(_mm512_maskz_permutexvar_epi32(allLanes, as<Native>(offsets), load<Native>(texels + 1)))};
#elif QUADSHOT_LANES == 8
    return {as<Pixels>(_mm256_permutevar8x32_epi32(load<Native>(texels), as<Native>(offsets))),
            as<Pixels>(_mm256_permutevar8x32_epi32(load<Native>(texels + 1), as<Native>(offsets)))};
#elif defined(QUADSHOT_WASM_LANES)
    const auto bytes = as<v128_t>(as<Pixels>(offsets) * 0x04040404U + 0x03020100U);
    return {as<Pixels>(wasm_i8x16_swizzle(load<v128_t>(texels), bytes)),
            as<Pixels>(wasm_i8x16_swizzle(load<v128_t>(texels + 1), bytes))};
#else
    return gatherNeighbours(texels, offsets);
#endif
}

/// Puts each lane's value in both of its halves.
QUADSHOT_INLINE Pairs doubled(Ints values) {
    return as<Pairs>(values | values << 16);
}

/// Gives from + (to - from) * weight / 256, rounded half up. A weight is at most 256.
QUADSHOT_INLINE Pairs mix(Pairs from, Pairs to, Pairs weight) {
    // The instructions take a signed fraction of 15 bits, which can hold -1 but not 1.
#if QUADSHOT_LANES == 16
    return from + as<Pairs>(_mm512_mulhrs_epi16(as<Native>(from - to), as<Native>(-(weight << 7))));
#elif QUADSHOT_LANES == 8
    return from + as<Pairs>(_mm256_mulhrs_epi16(as<Native>(from - to), as<Native>(-(weight << 7))));
#elif defined(QUADSHOT_WASM_LANES)
    return from + as<Pairs>(wasm_i16x8_q15mulr_sat(as<v128_t>(from - to), as<v128_t>(-(weight << 7))));
#else
    return (from * (256 - weight) + to * weight + 128) >> 8;
#endif
}

/// Adds each channel, and stops at 255.
QUADSHOT_INLINE Pixels saturatingSum(Pixels left, Pixels right) {
#if QUADSHOT_LANES == 16
    return as<Pixels>(_mm512_adds_epu8(as<Native>(left), as<Native>(right)));
#elif QUADSHOT_LANES == 8
    return as<Pixels>(_mm256_adds_epu8(as<Native>(left), as<Native>(right)));
#elif defined(QUADSHOT_WASM_LANES)
    return as<Pixels>(wasm_u8x16_add_sat(as<v128_t>(left), as<v128_t>(right)));
#else
    using Bytes = std::uint8_t __attribute__((vector_size(4 * lanes)));
    const auto added = as<Bytes>(right);
    const auto room = as<Bytes>(~left);
    return left + as<Pixels>(added < room ? added : room);
#endif
}

QUADSHOT_END_VECTOR_CODE
