#pragma once

#include <memory>
#include <span>

#include "core/render/cpu/display_list.h"
#include "core/shader/interpreter/code.h"

namespace quadshot::cpu {

using interpreter::Word;

/// A batch is the pixels or vertices of one run of a shader's body.
struct Batch {
    /// This is a multiple of interpreter::batchStep.
    std::uint32_t size = 0;
    /// Pixels have a column and a row each, and share a gradient for each input.
    const float* columns = nullptr;
    const float* rows = nullptr;
    const Gradient* gradients = nullptr;
    /// Vertices have interpreter::batchSize words for each input.
    const Word* attributes = nullptr;
};

/// Runs a user's shader. Every vector width gives the same bits.
class ShaderMachine {
public:
    ShaderMachine() = default;
    ShaderMachine(const ShaderMachine&) = delete;
    ShaderMachine& operator=(const ShaderMachine&) = delete;
    virtual ~ShaderMachine() = default;

    /// Runs the shader's prologue, and fills in its `hoisted`.
    virtual void hoist(BoundShader& shader, std::span<const Word> uniforms) = 0;
    /// The shader must live for as long as it is run.
    virtual void bind(const BoundShader& shader) = 0;
    /// Throws a LimitError if the shader's loops go on for too long.
    virtual void run(const Batch& batch) = 0;
    virtual Word output(std::size_t index, std::uint32_t lane) const = 0;
};

/// This one has the vector width that every CPU of the build's kind has.
std::unique_ptr<ShaderMachine> makeShaderMachine();

/// This is the machine's arithmetic for one number.
Word evaluateOne(interpreter::Op op, Word a, Word b, Word c);

}  // namespace quadshot::cpu
