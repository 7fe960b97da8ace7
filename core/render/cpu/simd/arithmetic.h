#pragma once

#include <array>
#include <utility>

#include "core/render/cpu/simd/general_shader.h"
#include "core/render/cpu/simd/shader_math.h"
#include "core/shader/interpreter/code.h"

QUADSHOT_BEGIN_VECTOR_CODE

using interpreter::Instruction;
using interpreter::Op;
using interpreter::Register;
using interpreter::Word;

/// Min and Max pass over an operand that is not a number, as llvmpipe's do.
template <Op Operation>
QUADSHOT_INLINE Pixels onFloats(Floats a, Floats b, Floats c) {
    switch (Operation) {
        case Op::Add: return as<Pixels>(a + b);
        case Op::Subtract: return as<Pixels>(a - b);
        case Op::Multiply: return as<Pixels>(a * b);
        case Op::Divide: return as<Pixels>(a / b);
        case Op::MultiplyAdd: return as<Pixels>(a * b + c);
        case Op::Min: return as<Pixels>(b <= infinity ? (a < b ? a : b) : a);
        case Op::Max: return as<Pixels>(b <= infinity ? (a > b ? a : b) : a);
        case Op::Saturate: return as<Pixels>(clamped(a, 0.F, 1.F));
        case Op::Floor: return as<Pixels>(floored(a));
        case Op::Sqrt: return as<Pixels>(squareRoots(a));
        case Op::Sin: return as<Pixels>(sineOrCosine(a, false));
        case Op::Cos: return as<Pixels>(sineOrCosine(a, true));
        case Op::Exp2: return as<Pixels>(powerOfTwo(a));
        case Op::Log2: return as<Pixels>(binaryLogarithm(a));
        case Op::Less: return as<Pixels>(a < b);
        case Op::LessOrEqual: return as<Pixels>(a <= b);
        case Op::Equal: return as<Pixels>(a == b);
        default: return as<Pixels>(safelyTruncated(a));
    }
}

/// A division by 0 gives 0.
QUADSHOT_INLINE Pixels signedQuotient(Pixels a, Pixels b) {
    const Ints isUnsafe = b + 1 <= 1;
    const auto quotient = as<Pixels>(as<Ints>(a) / as<Ints>(isUnsafe ? Pixels{} + 1 : b));
    return isUnsafe ? a * b : quotient;
}

template <Op Operation>
QUADSHOT_INLINE Pixels onBits(Pixels a, Pixels b, Pixels c) {
    switch (Operation) {
        case Op::FromInt: return as<Pixels>(toFloats(as<Ints>(a)));
        case Op::Channel: return as<Pixels>(unitOf(a >> (b[0] & 31)));
        case Op::IntAdd: return a + b;
        case Op::IntSubtract: return a - b;
        case Op::IntMultiply: return a * b;
        case Op::IntDivide: return signedQuotient(a, b);
        case Op::UnsignedDivide: return a / (b | as<Pixels>(b == 0)) | as<Pixels>(b == 0);
        case Op::IntLess: return as<Pixels>(as<Ints>(a) < as<Ints>(b));
        case Op::IntEqual: return as<Pixels>(a == b);
        case Op::ShiftLeft: return a << (b & 31);
        case Op::ShiftRight: return as<Pixels>(as<Ints>(a) >> as<Ints>(b & 31));
        case Op::UnsignedShiftRight: return a >> (b & 31);
        case Op::And: return a & b;
        case Op::AndNot: return a & ~b;
        case Op::Or: return a | b;
        case Op::Xor: return a ^ b;
        case Op::Select: return (a & b) | (~a & c);
        default: return a;
    }
}

/// Reads a register, whether it varies or not.
struct Operand {
    const Word* words;
    std::size_t laneMask;

    QUADSHOT_INLINE Operand(const Word* registers, Register place)
        : words(registers + place.offset), laneMask(place.laneMask) {}

    template <typename Vector = Pixels>
    QUADSHOT_INLINE Vector at(std::size_t lane) const {
        return load<Vector>(words + (lane & laneMask));
    }
};

template <Op Operation>
void runArithmetic(const Instruction& instruction, Word* registers, std::size_t count) {
    const Operand a(registers, instruction.operands[0]);
    const Operand b(registers, instruction.operands[1]);
    const Operand c(registers, instruction.operands[2]);
    Word* const result = registers + instruction.result.offset;
    [[maybe_unused]] const Word shift = instruction.immediate;
    for (std::size_t i = 0; i < count; i += lanes) {
        if constexpr (Operation == Op::AddChannel) {
            store(result + i, unitOf(a.at(i) >> shift) * b.at<Floats>(i) + c.at<Floats>(i));
        } else if constexpr (Operation <= Op::ToInt) {
            store(result + i, onFloats<Operation>(a.at<Floats>(i), b.at<Floats>(i), c.at<Floats>(i)));
        } else {
            store(result + i, onBits<Operation>(a.at(i), b.at(i), c.at(i)));
        }
    }
}

template <std::size_t... Numbers>
constexpr auto arithmeticTable(std::index_sequence<Numbers...> /*numbers*/) {
    return std::array{&runArithmetic<static_cast<Op>(Numbers)>...};
}

/// This has a function for each arithmetic operation.
constexpr auto arithmetic = arithmeticTable(std::make_index_sequence<static_cast<std::size_t>(Op::Copy) + 1>());

QUADSHOT_END_VECTOR_CODE
