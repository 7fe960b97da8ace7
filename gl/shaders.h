#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/draw/material.h"
#include "gl/functions.h"

namespace quadshot::gl {

/// They are in the order of VertexInput.
enum Attribute : GLuint { PositionAttribute, ColorAttribute, TexCoordAttribute, DarkColorAttribute };

/// A program reads these besides the vertices and the material's own texture.
struct ProgramInputs {
    struct Sampler {
        std::string name;
        GLint location = -1;
    };

    bool darkColors = false;
    std::vector<Sampler> samplers{};
};

/// Compiles each program on first use, and keeps it for later scenes.
class Shaders {
public:
    explicit Shaders(const Functions& gl) : gl_(gl) {}

    const ProgramInputs& use(const Material& material, const EngineUniforms& engine);

private:
    using Stages = std::shared_ptr<const CompiledProgram>;

    struct Linked {
        Object program;
        std::vector<std::pair<ShaderVariable, GLint>> uniforms{};
        GLint alphaThreshold = -1;
        ProgramInputs inputs{};
    };

    Object compile(GLenum stage, const std::string& text, const std::string& file) const;
    Linked link(const CompiledProgram& program, bool testsAlpha) const;
    void findUniforms(const CompiledStage& stage, Linked& linked) const;
    const Stages& stagesOf(const Program& program);
    void set(const ShaderVariable& uniform, GLint location, const std::vector<float>& values) const;

    const Functions& gl_;
    std::map<std::pair<ProgramKind, VertexStage>, Stages> builtIn_;
    /// The flag says whether it tests alpha.
    std::map<std::pair<Stages, bool>, Linked> programs_;
};

}  // namespace quadshot::gl
