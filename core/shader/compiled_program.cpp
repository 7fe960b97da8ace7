#include "core/shader/compiled_program.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <tuple>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/shader/engine_uniforms.h"
#include "core/shader/glslang_compiler.h"
#include "core/shader/reflection.h"
#include "core/shader/source_limits.h"
#include "core/shader/spirv_limits.h"
#include "core/shader/translation.h"

namespace quadshot {
namespace {

CompiledStage compileStage(const Source& source, ShaderStage stage, ShaderDialect dialect) {
    limits::effectBytes.check(source.bytes.size(), {source.file});
    CompiledStage compiled{.file = source.file, .text = withPrelude(withWholeLines(source.bytes), dialect)};
    const Source whole{source.file, compiled.text};
    checkMacroWork(whole);
    checkShaderShape({source.file, preprocessed(whole, stage)});
    compiled.spirv = spirvOf(whole, stage);
    const SpirvModule module(compiled.spirv);
    checkShaderSize(module, {source.file});
    reflect(module, stage, compiled);
    compiled.isKnownToEnd = isKnownToEnd(module);
    return compiled;
}

/// glslang links each stage by itself, so what the two share is compared here.
void checkLink(const CompiledProgram& program) {
    const auto refuse = [&](std::string_view kind, const ShaderVariable& variable, std::string_view problem) {
        throw InputError(program.location(),
                         fmt::format("the shaders do not link: the {} {} {}", kind, inQuotes(variable.name), problem));
    };
    const auto compare = [&](std::string_view kind, const auto& first, const auto& second, bool isNeeded) {
        std::map<std::string_view, const ShaderVariable*> byName;
        for (const ShaderVariable& variable : first) byName[variable.name] = &variable;
        for (const ShaderVariable& variable : second) {
            const ShaderVariable* other = byName[variable.name];
            if (other == nullptr && isNeeded && variable.isUsed) refuse(kind, variable, "is not in the vertex shader");
            if (other != nullptr && std::tie(other->type, other->rows, other->columns, other->count) !=
                                        std::tie(variable.type, variable.rows, variable.columns, variable.count))
                refuse(kind, variable, "has another type in each stage");
        }
    };
    compare("varying", program.vertex.outputs, program.fragment.inputs, true);
    compare("uniform", program.vertex.uniforms, program.fragment.uniforms, false);
}

}  // namespace

VertexInput vertexInputOf(std::string_view attribute, ShaderDialect dialect) {
    if (attribute == "a_position") return VertexInput::Position;
    if (attribute == "a_color") return VertexInput::Color;
    if (attribute == (dialect == ShaderDialect::Creator2 ? "a_uv0" : "a_texCoord")) return VertexInput::TexCoord;
    // A Graphics has its distance from the middle of a line where others have their texture coordinates.
    if (attribute == "a_dist" && dialect != ShaderDialect::Cocos2dx) return VertexInput::TexCoord;
    if (attribute == (dialect == ShaderDialect::Creator3 ? "a_color2" : "a_color0")) return VertexInput::DarkColor;
    return VertexInput::None;
}

bool CompiledProgram::declares(std::string_view name) const {
    return std::ranges::any_of(
        std::array{&vertex.uniforms, &vertex.samplers, &fragment.uniforms, &fragment.samplers},
        [&](const auto* list) { return std::ranges::find(*list, name, &ShaderVariable::name) != list->end(); });
}

bool CompiledProgram::dependsOnTime() const {
    const auto readsTime = [](const ShaderVariable& uniform) { return uniform.isUsed && followsTime(uniform.name); };
    return std::ranges::any_of(vertex.uniforms, readsTime) || std::ranges::any_of(fragment.uniforms, readsTime);
}

CompiledProgram compileProgram(ShaderDialect dialect, const Source& vertex, const Source& fragment) {
    try {
        CompiledProgram program{dialect, compileStage(vertex, ShaderStage::Vertex, dialect),
                                compileStage(fragment, ShaderStage::Fragment, dialect)};
        checkLink(program);
        return program;
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        return {.dialect = dialect, .fault = error.diagnostic()};
    }
}

std::shared_ptr<const CompiledProgram> sharedProgram(ShaderDialect dialect, const Source& vertex,
                                                     const Source& fragment) {
    using Key = std::tuple<ShaderDialect, std::string, std::string, std::string, std::string>;
    static std::map<Key, std::shared_ptr<const CompiledProgram>> programs;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    // A long run over many projects must not keep them all.
    if (constexpr std::size_t mostKept = 4'096; programs.size() >= mostKept) programs.clear();
    auto& program = programs[{dialect, vertex.file, fragment.file, vertex.bytes, fragment.bytes}];
    if (!program) program = std::make_shared<CompiledProgram>(compileProgram(dialect, vertex, fragment));
    return program;
}

}  // namespace quadshot
