#include "gl/shaders.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/draw/program_text.h"

namespace quadshot::gl {
namespace {

std::string infoLog(PFNGLGETSHADERINFOLOGPROC get, const Object& object) {
    std::array<char, 2048> log{};
    get(object.name(), log.size(), nullptr, log.data());
    std::string text(trimmed(log.data()));
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string::npos;) text.replace(at, 1, "; ");
    return text;
}

template <typename Numbers>
std::vector<float> floatsOf(const Numbers& numbers) {
    return {glm::value_ptr(numbers), glm::value_ptr(numbers) + sizeof numbers / sizeof(float)};
}

/// Empty for a name that is not the engine's, or one that stays 0, as CC_Random01 does to keep frames repeatable.
std::vector<float> engineValue(std::string_view name, const EngineUniforms& engine) {
    const float t = engine.time;
    if (name == "CC_MVPMatrix") return floatsOf(engine.modelViewProjection);
    if (name == "CC_PMatrix") return floatsOf(engine.viewProjection);
    if (name == "CC_MVMatrix") return floatsOf(Mat4(1));
    if (name == "CC_NormalMatrix") return floatsOf(glm::mat3(1));
    if (name == "CC_Time") return {t / 10, t, t * 2, t * 4};
    if (name == "CC_SinTime") return {t / 8, t / 4, t / 2, math::sin(t)};
    if (name == "CC_CosTime") return {t / 8, t / 4, t / 2, math::cos(t)};
    if (name == "CC_AlphaThreshold") return {engine.alphaThreshold};

    // Creator's. A draw knows only the product of its matrices, so the projection has it all.
    constexpr float creatorFps = 60;
    if (name == "cc_matViewProj" || name == "cc_matProj") return floatsOf(engine.modelViewProjection);
    if (name == "cc_matView" || name == "cc_matViewInv" || name == "cc_matWorld" || name == "cc_matWorldIT")
        return floatsOf(Mat4(1));
    if (name == "cc_time") return {t, t > 0 ? 1 / creatorFps : 0, std::round(t * creatorFps), 0};
    return {};
}

/// How many numbers one value of the type has; 0 for a sampler.
std::size_t widthOf(GLenum type) {
    switch (type) {
        case GL_FLOAT:
        case GL_INT:
        case GL_BOOL: return 1;
        case GL_FLOAT_VEC2:
        case GL_INT_VEC2:
        case GL_BOOL_VEC2: return 2;
        case GL_FLOAT_VEC3:
        case GL_INT_VEC3:
        case GL_BOOL_VEC3: return 3;
        case GL_FLOAT_VEC4:
        case GL_INT_VEC4:
        case GL_BOOL_VEC4:
        case GL_FLOAT_MAT2: return 4;
        case GL_FLOAT_MAT3: return 9;
        case GL_FLOAT_MAT4: return 16;
        default: return 0;
    }
}

bool followsTime(std::string_view uniform) {
    return uniform == "CC_Time" || uniform == "CC_SinTime" || uniform == "CC_CosTime" || uniform == "cc_time";
}

SourceLocation locationOfProgram(const Program& program) {
    return {program.customFragment ? program.fragment.file : program.vertex.file};
}

}  // namespace

Object Shaders::compile(GLenum stage, std::string_view source, const std::string& file, bool testsAlpha) const {
    Object shader(gl_.CreateShader(stage), gl_.DeleteShader);
    const std::string text = withPrelude(source, testsAlpha);
    const char* start = text.c_str();
    gl_.ShaderSource(shader.name(), 1, &start, nullptr);
    gl_.CompileShader(shader.name());
    GLint compiled = GL_FALSE;
    gl_.GetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_TRUE) return shader;

    const std::string log = infoLog(gl_.GetShaderInfoLog, shader);
    if (file.empty()) throw EnvironmentError("the GL driver refused a built-in shader: " + log);
    SourceLocation location{file};
    std::sscanf(log.c_str(), "0:%9d(%9d)", &location.position.line, &location.position.column);
    throw InputError(location, "the shader does not compile: " + log);
}

Shaders::Linked Shaders::link(const Program& program, bool testsAlpha) const {
    Linked made{Object(gl_.CreateProgram(), gl_.DeleteProgram)};
    const GLuint name = made.program.name();
    gl_.AttachShader(name, compile(GL_VERTEX_SHADER, vertexShaderOf(program), program.vertex.file, false).name());
    gl_.AttachShader(name,
                     compile(GL_FRAGMENT_SHADER, fragmentShaderOf(program), program.fragment.file, testsAlpha).name());
    gl_.BindAttribLocation(name, PositionAttribute, "a_position");
    gl_.BindAttribLocation(name, ColorAttribute, "a_color");
    gl_.BindAttribLocation(name, TexCoordAttribute, program.isEffect ? "a_uv0" : "a_texCoord");
    gl_.BindAttribLocation(name, DarkColorAttribute, "a_color0");
    gl_.LinkProgram(name);
    GLint status = GL_FALSE;
    gl_.GetProgramiv(name, GL_LINK_STATUS, &status);
    if (status != GL_TRUE)
        throw InputError(locationOfProgram(program),
                         "the shaders do not link: " + infoLog(gl_.GetProgramInfoLog, made.program));

    made.inputs.darkColors = gl_.GetAttribLocation(name, "a_color0") >= 0;
    GLint count = 0;
    gl_.GetProgramiv(name, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        std::array<char, 256> spelling{};
        Uniform uniform;
        gl_.GetActiveUniform(name, index, spelling.size(), nullptr, &uniform.count, &uniform.type, spelling.data());
        uniform.location = gl_.GetUniformLocation(name, spelling.data());
        uniform.name = spelling.data();
        if (uniform.name.ends_with("[0]")) uniform.name.resize(uniform.name.size() - 3);
        if (uniform.type == GL_SAMPLER_2D && uniform.name != "CC_Texture0")
            made.inputs.samplers.push_back({uniform.name, uniform.location});
        if (widthOf(uniform.type) > 0) made.uniforms.push_back(std::move(uniform));
    }
    return made;
}

void Shaders::set(const Uniform& uniform, std::vector<float> values, const Program& program) const {
    const std::size_t width = widthOf(uniform.type);
    const std::size_t total = width * static_cast<std::size_t>(uniform.count);
    // An array may be given in part, and the compiler may have cut off an end that is not read.
    if (values.size() % width != 0 && !program.isEffect) {
        throw InputError(locationOfProgram(program),
                         fmt::format("the uniform {} takes {}, but the scene gives it {}", inQuotes(uniform.name),
                                     counted(total, "number"), values.size()));
    }
    values.resize(total);
    const GLenum type = uniform.type;
    if (type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4) {
        std::array{gl_.UniformMatrix2fv, gl_.UniformMatrix3fv, gl_.UniformMatrix4fv}[type - GL_FLOAT_MAT2](
            uniform.location, uniform.count, GL_FALSE, values.data());
    } else if (type == GL_INT || (type >= GL_INT_VEC2 && type <= GL_INT_VEC4)) {
        std::vector<GLint> whole(total);
        std::ranges::transform(values, whole.begin(), truncateToInt);
        std::array{gl_.Uniform1iv, gl_.Uniform2iv, gl_.Uniform3iv, gl_.Uniform4iv}[width - 1](
            uniform.location, uniform.count, whole.data());
    } else {
        std::array{gl_.Uniform1fv, gl_.Uniform2fv, gl_.Uniform3fv, gl_.Uniform4fv}[width - 1](
            uniform.location, uniform.count, values.data());
    }
}

Shaders::Linked Shaders::linkOrStandIn(const Program& program, bool testsAlpha) const {
    try {
        return link(program, testsAlpha);
    } catch (const InputError& error) {
        if (!program.isEffect) throw;
        Linked standIn = link(Program::sprite(), testsAlpha);
        standIn.fault = error.diagnostic();
        return standIn;
    }
}

std::optional<Diagnostic> Shaders::faultIn(const Program& program) {
    std::optional<Diagnostic> fault = linked(program, false).fault;
    // Equal shaders of two files are linked once.
    if (fault) fault->location.file = program.fragment.file;
    return fault;
}

const Shaders::Linked& Shaders::linked(const Program& program, bool testsAlpha) {
    const std::tuple key(vertexShaderOf(program), fragmentShaderOf(program), testsAlpha);
    auto found = programs_.find(key);
    if (found == programs_.end()) found = programs_.emplace(key, linkOrStandIn(program, testsAlpha)).first;
    return found->second;
}

bool Shaders::dependsOnTime(const Program& program) {
    return std::ranges::any_of(linked(program, false).uniforms, followsTime, &Uniform::name);
}

const ProgramInputs& Shaders::use(const Material& material, const EngineUniforms& engine) {
    const Program& program = *material.program;
    const Linked& current = linked(program, engine.alphaThreshold < 1);
    gl_.UseProgram(current.program.name());
    // Those that nobody gives are set to 0, so that no draw depends on the one before.
    for (const Uniform& uniform : current.uniforms) {
        const bool isGiven = material.uniforms != nullptr && material.uniforms->contains(uniform.name);
        set(uniform, isGiven ? material.uniforms->at(uniform.name) : engineValue(uniform.name, engine), program);
    }
    return current.inputs;
}

}  // namespace quadshot::gl
