#pragma once

#include <array>

#include "core/render/cpu/simd/piece.h"

QUADSHOT_BEGIN_VECTOR_CODE

// This file runs a pass's own stencil test. Each step takes one bit of a whole row's values.

/// Keeps the bits whose outcome the comparison accepts.
template <typename Mask>
QUADSHOT_INLINE Mask accepted(Comparison comparison, Mask less, Mask equal) {
    const auto bits = static_cast<unsigned>(comparison);
    return ((bits & 1U) != 0 ? less : 0) | ((bits & 2U) != 0 ? equal : 0) | ((bits & 4U) != 0 ? ~(less | equal) : 0);
}

QUADSHOT_INLINE std::uint64_t everywhereIf(unsigned value, std::size_t bit) {
    return (value >> bit & 1U) != 0 ? ~std::uint64_t{0} : 0;
}

inline std::uint64_t passingStencil(const StencilTest& test, const StencilPlanes& planes, std::size_t row) {
    std::uint64_t less = 0;
    std::uint64_t equal = ~std::uint64_t{0};
    for (std::size_t bit = Stencil::bits; bit-- > 0;) {
        const std::uint64_t differs =
            (planes[bit][row] ^ everywhereIf(test.reference, bit)) & everywhereIf(test.readMask, bit);
        less |= equal & differs & planes[bit][row];
        equal &= ~differs;
    }
    return accepted(test.passes, less, equal);
}

inline void changeStencil(const StencilTest& test, StencilTest::Operation operation, std::uint64_t pixels,
                          StencilPlanes& planes, std::size_t row) {
    using enum StencilTest::Operation;
    const std::uint64_t carriesOn = operation == Increment || operation == WrapUp ? 0 : ~std::uint64_t{0};
    std::array<std::uint64_t, Stencil::bits> flips{};
    std::uint64_t carry = ~std::uint64_t{0};
    for (std::size_t bit = 0; bit < Stencil::bits; ++bit) {
        const std::uint64_t stored = planes[bit][row];
        switch (operation) {
            case Keep: return;
            case Zero: flips[bit] = stored; break;
            case Replace: flips[bit] = stored ^ everywhereIf(test.reference, bit); break;
            case Invert: flips[bit] = ~std::uint64_t{0}; break;
            default: flips[bit] = carry;
        }
        carry &= stored ^ carriesOn;
    }
    if (operation == Increment || operation == Decrement) pixels &= ~carry;
    for (std::size_t bit = 0; bit < Stencil::bits; ++bit)
        planes[bit][row] ^= flips[bit] & pixels & everywhereIf(test.writeMask, bit);
}

QUADSHOT_END_VECTOR_CODE
