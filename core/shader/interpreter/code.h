#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/shader/compiled_program.h"

namespace quadshot::interpreter {

/// A word is a float, an int or a bool. True has every bit set.
using Word = std::uint32_t;

/// One instruction works on up to this many pixels or vertices.
constexpr std::uint32_t batchSize = 256;
/// A batch is padded to a multiple of this, which is the widest vector.
constexpr std::uint32_t batchStep = 16;

/// The operands of an instruction are called a, b and c.
enum class Op : std::uint8_t {
    // These depend only on their operands, and work on floats.
    Add,
    Subtract,
    Multiply,
    Divide,
    /// This is a * b + c, rounded after each step.
    MultiplyAdd,
    Min,
    Max,
    /// This clamps to 0..1.
    Saturate,
    Floor,
    Sqrt,
    Sin,
    Cos,
    Exp2,
    Log2,
    Less,
    LessOrEqual,
    Equal,
    ToInt,
    // These depend only on their operands, and work on whole numbers or bits.
    FromInt,
    /// This is the channel of the texel a that starts at bit b, from 0 to 1.
    Channel,
    /// This is the channel of the texel a that starts at the immediate's bit, times b, plus c.
    AddChannel,
    IntAdd,
    IntSubtract,
    IntMultiply,
    IntDivide,
    UnsignedDivide,
    IntLess,
    IntEqual,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
    And,
    /// This is a & ~b.
    AndNot,
    Or,
    Xor,
    /// This is a ? b : c.
    Select,
    Copy,

    // For these, the immediate is the value itself, or its index.
    Constant,
    Uniform,
    Attribute,
    Interpolate,
    Flat,
    /// This is element a of the table that the immediate names.
    Pick,
    // For these, c is the sampler's index. A texel is four bytes in one word.
    Sample,
    Fetch,
    TextureWidth,
    TextureHeight,
    // These need the batch to be squares of 2 x 2 pixels, each with its lower row first.
    DerivativeX,
    DerivativeY,
    // These go to the instruction that the immediate names.
    Repeat,
    JumpIfNone,
    // These exist only in a Graph.
    Phi,
    LoopStart,
    LoopEnd,
};

constexpr bool isArithmetic(Op op) {
    return op <= Op::Copy;
}

/// Gives the result of an arithmetic operation. The back end that runs the code supplies it, so that a folded constant
/// has the same bits as a computed one.
using Evaluate = Word (*)(Op op, Word a, Word b, Word c);

/// Lane i is the word at `offset + (i & laneMask)`. A register that is the same in all lanes has `batchStep` words.
struct Register {
    std::uint32_t offset = 0;
    std::uint32_t laneMask = 0;

    bool varies() const { return laneMask != 0; }
};

struct Instruction {
    Op op = Op::Copy;
    Word immediate = 0;
    Register result{};
    std::array<Register, 3> operands{};
    /// A Repeat counts this many rounds towards the limit.
    Word rounds = 0;
};

/// An input is one number of an attribute or a varying.
struct Input {
    enum class Kind : std::uint8_t { Smooth, Flat, FragCoord, FrontFacing, VertexId };

    Kind kind = Kind::Smooth;
    /// This is null for a gl_ variable.
    const ShaderVariable* variable = nullptr;
    std::uint32_t index = 0;
};

/// This is one stage of a program, with every call inlined and every vector taken apart.
struct Code {
    /// This runs once for each draw, and leaves what the body needs in the registers `hoisted`.
    std::vector<Instruction> prologue;
    std::vector<Register> hoisted;
    std::vector<Instruction> body;
    std::vector<std::vector<Register>> tables;
    std::vector<Register> outputs;
    std::uint32_t registerWords = 0;

    /// The immediates index these, which are only what the code reads, and the stage's uniforms laid end to end.
    std::vector<Input> inputs;
    /// These rounds count towards the limit before the first jump.
    Word unrolledRounds = 0;
    bool hasDerivatives = false;
    bool discards = false;
};

/// A fragment stage gives red, green, blue and alpha, and then whether the pixel is kept.
constexpr std::size_t keptOutput = 4;
/// A vertex stage gives the position, and then a value for each of the fragment stage's inputs.
constexpr std::size_t firstVaryingOutput = 4;

}  // namespace quadshot::interpreter
