#include "gl/shaders.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/invariant.h"
#include "core/base/text.h"
#include "core/draw/program_text.h"
#include "core/shader/reserved_names.h"
#include "core/shader/translation.h"

namespace quadshot::gl {
namespace {

std::string infoLog(PFNGLGETSHADERINFOLOGPROC get, const Object& object) {
    std::array<char, 2048> log{};
    get(object.name(), log.size(), nullptr, log.data());
    std::string text(trimmed(log.data()));
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos;) text.replace(at, 1, "; ");
    return text;
}

/// The engine uses GL's fixed alpha test, which compares whole levels.
std::string withAlphaTest(std::string text, std::string_view color) {
    text.insert(text.find("#line 1\n"), "#define main unclippedMain\n");
    return text + fmt::format(R"(
#undef main
uniform float quadshotAlphaThreshold;
void main() {{
    unclippedMain();
    if (floor({}.a * 255.0 + 0.5) <= floor(quadshotAlphaThreshold * 255.0 + 0.5)) discard;
}}
)",
                              color);
}

/// It is described by hand, so that a scene with no shader of its own does not wait for glslang to start.
CompiledProgram describeBuiltIn(const Program& program) {
    CompiledProgram described;
    described.vertex.text = withPrelude(vertexShaderOf(program), described.dialect);
    described.vertex.inputs = {{"a_position"}, {"a_color"}, {"a_texCoord"}};
    if (program.vertexStage() == VertexStage::TwoColor) described.vertex.inputs.push_back({"a_color0"});
    described.vertex.uniforms = {{.name = "CC_MVPMatrix", .rows = 4, .columns = 4}};
    described.fragment.text = withPrelude(fragmentShaderOf(program), described.dialect);
    described.fragment.uniforms = {{.name = "tint", .rows = 3}, {.name = "textured"}};
    return described;
}

}  // namespace

Object Shaders::compile(GLenum stage, const std::string& text, const std::string& file) const {
    Object shader(gl_.CreateShader(stage), gl_.DeleteShader);
    const char* start = text.c_str();
    gl_.ShaderSource(shader.name(), 1, &start, nullptr);
    gl_.CompileShader(shader.name());
    GLint compiled = GL_FALSE;
    gl_.GetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_TRUE) return shader;

    const std::string log = infoLog(gl_.GetShaderInfoLog, shader);
    if (file.empty()) throw EnvironmentError("the GL driver refused a built-in shader: " + log);
    throw InputError({file}, "the GL driver does not compile the shader: " + log);
}

void Shaders::findUniforms(const CompiledStage& stage, Linked& linked) const {
    const auto locationOf = [&](const std::string& name) {
        const GLuint program = linked.program.name();
        return std::max(gl_.GetUniformLocation(program, name.c_str()),
                        gl_.GetUniformLocation(program, (std::string(safeNamePrefix) + name).c_str()));
    };
    for (const ShaderVariable& uniform : stage.uniforms) {
        if (const GLint location = locationOf(uniform.name); location >= 0)
            linked.uniforms.emplace_back(uniform, location);
    }
    for (const ShaderVariable& sampler : stage.samplers) {
        if (const GLint location = locationOf(sampler.name); location >= 0 && sampler.name != "CC_Texture0")
            linked.inputs.samplers.push_back({sampler.name, location});
    }
}

Shaders::Linked Shaders::link(const CompiledProgram& program, bool testsAlpha) const {
    Linked made{Object(gl_.CreateProgram(), gl_.DeleteProgram)};
    const GLuint name = made.program.name();
    const std::string vertex = withGlobalsSetInMain(program.vertex.text);
    std::string fragment = withGlobalsSetInMain(program.fragment.text);
    const std::vector<ShaderVariable>& colors = program.fragment.outputs;
    if (testsAlpha) fragment = withAlphaTest(fragment, colors.empty() ? "gl_FragColor" : colors[0].name);
    gl_.AttachShader(name, compile(GL_VERTEX_SHADER, vertex, program.vertex.file).name());
    gl_.AttachShader(name, compile(GL_FRAGMENT_SHADER, fragment, program.fragment.file).name());

    // An attribute that no vertex has gets a slot with no array, and so reads (0, 0, 0, 1).
    GLuint spare = DarkColorAttribute;
    for (const ShaderVariable& attribute : program.vertex.inputs) {
        const VertexInput input = vertexInputOf(attribute.name, program.dialect);
        if (input == VertexInput::None && !attribute.isUsed) continue;
        gl_.BindAttribLocation(name, input == VertexInput::None ? spare + 1 : static_cast<GLuint>(input),
                               attribute.name.c_str());
        if (input == VertexInput::None) spare += attribute.columns;
        made.inputs.darkColors |= input == VertexInput::DarkColor;
    }
    gl_.LinkProgram(name);
    GLint status = GL_FALSE;
    gl_.GetProgramiv(name, GL_LINK_STATUS, &status);
    if (status != GL_TRUE) {
        throw InputError(program.location(),
                         "the GL driver does not link the shaders: " + infoLog(gl_.GetProgramInfoLog, made.program));
    }
    findUniforms(program.vertex, made);
    findUniforms(program.fragment, made);
    made.alphaThreshold = gl_.GetUniformLocation(name, "quadshotAlphaThreshold");
    return made;
}

void Shaders::set(const ShaderVariable& uniform, GLint location, const std::vector<float>& values) const {
    const auto count = static_cast<GLsizei>(uniform.count);
    const std::size_t row = uniform.rows - 1;
    if (uniform.columns > 1) {
        std::array{
            gl_.UniformMatrix2fv,   gl_.UniformMatrix2x3fv, gl_.UniformMatrix2x4fv,
            gl_.UniformMatrix3x2fv, gl_.UniformMatrix3fv,   gl_.UniformMatrix3x4fv,
            gl_.UniformMatrix4x2fv, gl_.UniformMatrix4x3fv, gl_.UniformMatrix4fv}[(uniform.columns - 2) * 3 + row - 1](
            location, count, GL_FALSE, values.data());
    } else if (uniform.type == ShaderVariable::Type::Int) {
        std::vector<GLint> whole(values.size());
        std::ranges::transform(values, whole.begin(), truncateToInt);
        std::array{gl_.Uniform1iv, gl_.Uniform2iv, gl_.Uniform3iv, gl_.Uniform4iv}[row](location, count, whole.data());
    } else if (uniform.type == ShaderVariable::Type::Uint) {
        std::vector<GLuint> whole(values.size());
        std::ranges::transform(values, whole.begin(),
                               [](float value) { return static_cast<GLuint>(truncateToInt(value)); });
        std::array{gl_.Uniform1uiv, gl_.Uniform2uiv, gl_.Uniform3uiv, gl_.Uniform4uiv}[row](location, count,
                                                                                            whole.data());
    } else {
        std::array{gl_.Uniform1fv, gl_.Uniform2fv, gl_.Uniform3fv, gl_.Uniform4fv}[row](location, count, values.data());
    }
}

const Shaders::Stages& Shaders::stagesOf(const Program& program) {
    if (program.compiled) return program.compiled;
    QUADSHOT_ASSERT(!program.hasCustomStage());
    const auto [found, isNew] = builtIn_.try_emplace({program.kind(), program.vertexStage()});
    if (isNew) found->second = std::make_shared<CompiledProgram>(describeBuiltIn(program));
    return found->second;
}

const ProgramInputs& Shaders::use(const Material& material, const EngineUniforms& engine) {
    const std::pair key(stagesOf(*material.program), engine.alphaThreshold < 1);
    const CompiledProgram& program = *key.first;
    auto found = programs_.find(key);
    if (found == programs_.end()) found = programs_.emplace(key, link(program, key.second)).first;
    const Linked& current = found->second;
    gl_.UseProgram(current.program.name());
    // Those that nobody gives are set to 0, so that no draw depends on the one before.
    for (const auto& [uniform, location] : current.uniforms)
        set(uniform, location, uniformValue(uniform, program, material.uniforms, engine));
    if (key.second) gl_.Uniform1fv(current.alphaThreshold, 1, &engine.alphaThreshold);
    return current.inputs;
}

}  // namespace quadshot::gl
