#pragma once

#include <bit>
#include <limits>

#include "core/render/cpu/simd/lanes.h"

QUADSHOT_BEGIN_VECTOR_CODE

// These take the same steps as llvmpipe, because noise made from a sine depends on its last bit.

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::int32_t signOfFloat = std::numeric_limits<std::int32_t>::min();

QUADSHOT_INLINE Floats allOf(float value) {
    return as<Floats>(Ints{} + std::bit_cast<std::int32_t>(value));
}

QUADSHOT_INLINE Floats withoutSign(Floats values) {
    return as<Floats>(as<Ints>(values) & ~signOfFloat);
}

QUADSHOT_INLINE Floats notNumbers() {
    return allOf(std::numeric_limits<float>::quiet_NaN());
}

/// What is outside the range of an int becomes the lowest int, as on x86.
QUADSHOT_INLINE Ints safelyTruncated(Floats values) {
    return truncated(withoutSign(values) < 0x1p31F ? values : allOf(-0x1p31F));
}

/// This is Cephes's method: it folds the angle into an eighth of a turn, and takes one of two polynomials.
QUADSHOT_INLINE Floats sineOrCosine(Floats angle, bool isCosine) {
    const Floats size = withoutSign(angle);
    const auto eighths = (as<Pixels>(safelyTruncated(size * 1.27323954473516F)) + 1) & ~1U;
    const Floats whole = toFloats(as<Ints>(eighths));
    Floats x = fused(whole, allOf(-0.78515625F), size);
    x = fused(whole, allOf(-2.4187564849853515625e-4F), x);
    x = fused(whole, allOf(-3.77489497744594108e-8F), x);
    const Floats z = x * x;

    const Floats even =
        fused(fused(z, allOf(2.443315711809948e-5F), allOf(-1.388731625493765e-3F)), z, allOf(4.166664568298827e-2F));
    const Floats odd = fused(fused(z, allOf(-1.9515295891e-4F), allOf(8.3321608736e-3F)), z, allOf(-1.6666654611e-1F));
    const Pixels octant = isCosine ? eighths - 2 : eighths;
    const Floats result = (octant & 2) == 0 ? fused(odd * z, x, x) : even * z * z - z * 0.5F + 1;
    const Ints sign = as<Ints>(isCosine ? ~octant << 29 : as<Pixels>(angle) ^ octant << 29) & signOfFloat;
    return size < infinity ? clamped(as<Floats>(as<Ints>(result) ^ sign), -1.F, 1.F) : notNumbers();
}

QUADSHOT_INLINE Floats powerOfTwo(Floats exponent) {
    const Floats bounded = clamped(exponent, -126.99999F, 128.F);
    const Floats whole = floored(bounded);
    const Floats x = bounded - whole;
    const Floats z = x * x;
    const Floats even = (z * 0.00898934009049466391F + 0.240153617044375388F) * z + 1;
    const Floats odd = (z * 0.00187757667519147913F + 0.0558263180532956665F) * z + 0.693153073200168933F;
    const Floats result = as<Floats>((truncated(whole) + 127) << 23) * (odd * x + even);
    return exponent <= infinity ? result : notNumbers();
}

QUADSHOT_INLINE Floats binaryLogarithm(Floats value) {
    const auto bits = as<Ints>(value);
    const auto mantissa = as<Floats>((bits & 0x7FFFFF) | 0x3F800000);
    const Floats y = (mantissa - 1) / (mantissa + 1);
    const Floats z = y * y;
    const Floats square = z * z;
    const Floats even = (square * 0.406718052498846253F + 0.577440339438736392F) * square + 2.88539009343309178F;
    const Floats odd = square * 0.403343858251329913F + 0.961791550404184198F;
    const Floats result = y * (odd * z + even) + toFloats((bits >> 23) - 127);
    const Floats ofPositive = value < infinity ? result : value;
    return value > 0 ? ofPositive : value == 0 ? allOf(-infinity) : notNumbers();
}

QUADSHOT_END_VECTOR_CODE
