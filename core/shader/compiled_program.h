#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/source.h"

namespace quadshot {

enum class ShaderStage : std::uint8_t { Vertex, Fragment };

/// A dialect is the language of both stages, and the names that the engine gives to what it supplies.
enum class ShaderDialect : std::uint8_t {
    /// This is GLSL ES 1.00. The engine declares the CC_ uniforms before the user's text.
    Cocos2dx,
    /// This is GLSL ES 1.00.
    Creator2,
    /// This is GLSL ES 3.00. The text needs no #version. The members of `uniform Name { ... };` become plain uniforms.
    Creator3,
};

/// This is the part of a vertex that an attribute reads. The parts that it lacks are those of (0, 0, 0, 1).
enum class VertexInput : std::uint8_t { Position, Color, TexCoord, DarkColor, None };

VertexInput vertexInputOf(std::string_view attribute, ShaderDialect dialect);

/// This is a global of a stage. A struct has one for each of its members, with a name such as "lights[1].color".
struct ShaderVariable {
    enum class Type : std::uint8_t { Float, Int, Uint, Bool, Sampler };

    std::string name;
    /// This is the id of the OpVariable.
    std::uint32_t id = 0;
    /// This many scalars of that OpVariable come before it. Only a struct's members have any.
    std::uint32_t offset = 0;
    Type type = Type::Float;
    /// A vector has one column.
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
    /// This is the length of an array, and 1 for anything else.
    std::uint32_t count = 1;
    /// Main, or a function that it reaches, refers to the variable.
    bool isUsed = false;

    std::size_t width() const { return std::size_t{rows} * columns; }
    std::size_t scalars() const { return width() * count; }
};

struct CompiledStage {
    /// This is the user's file. It is empty for a built-in stage.
    std::string file{};
    /// This is what was compiled: whole GLSL from #version on, in which all is highp and lines have the file's numbers.
    std::string text{};
    /// It is not optimised. It has OpName, and only the functions that main reaches. Uniforms and samplers are
    /// UniformConstant variables, never blocks. Nothing has a location, so varyings are paired by name.
    std::vector<std::uint32_t> spirv{};
    /// These four hold all that is declared, except the gl_ variables, which have their BuiltIn decoration.
    std::vector<ShaderVariable> uniforms{};
    std::vector<ShaderVariable> samplers{};
    /// These are the attributes of a vertex stage, or the varyings of a fragment stage.
    std::vector<ShaderVariable> inputs{};
    std::vector<ShaderVariable> outputs{};
    /// This is the id of the fragment stage's vec4 output, which may be gl_FragColor or gl_FragData. It is 0 if there
    /// is none.
    std::uint32_t colorOutput = 0;
    /// The stage's loops are known to stay under limits::shaderRounds. If this is false, only running it can tell.
    bool isKnownToEnd = true;
};

/// This holds both stages of a program, checked and linked with no back end. Each varying that is used is also an
/// output.
struct CompiledProgram {
    ShaderDialect dialect = ShaderDialect::Cocos2dx;
    CompiledStage vertex{};
    CompiledStage fragment{};
    /// This is the first error, at its line in the user's file. If there is one, the stages are empty.
    std::optional<Diagnostic> fault{};

    /// Tells where to report what concerns the whole program.
    SourceLocation location() const { return {fragment.file.empty() ? vertex.file : fragment.file}; }
    /// Tells whether either stage has a uniform or a sampler of that name.
    bool declares(std::string_view name) const;
    bool dependsOnTime() const;
};

/// Input past a limit is a LimitError. Any other error is the result's `fault`.
CompiledProgram compileProgram(ShaderDialect dialect, const Source& vertex, const Source& fragment);

/// Does the same, but equal sources share one result. A cache that is keyed by its address must keep it alive.
std::shared_ptr<const CompiledProgram> sharedProgram(ShaderDialect dialect, const Source& vertex,
                                                     const Source& fragment);

}  // namespace quadshot
