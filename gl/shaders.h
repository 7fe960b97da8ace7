#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/draw/material.h"
#include "gl/functions.h"

namespace quadshot::gl {

enum Attribute : GLuint { PositionAttribute, ColorAttribute, TexCoordAttribute, DarkColorAttribute };

/// What a draw gives the uniforms that the engine declares.
struct EngineUniforms {
    Mat4 viewProjection{1};
    Mat4 modelViewProjection{1};
    float time = 0;
    /// Below 1, only pixels whose alpha is above it are drawn.
    float alphaThreshold = 1;
};

/// What a program reads besides the vertices and the material's own texture.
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

    /// A user's shader that does not compile is an InputError at its own line, unless it is an effect's.
    const ProgramInputs& use(const Material& material, const EngineUniforms& engine);
    /// Whether the compiler kept one of the engine's time uniforms.
    bool dependsOnTime(const Program& program);
    std::optional<Diagnostic> faultIn(const Program& program);

private:
    struct Uniform {
        std::string name;
        GLint location = -1;
        GLenum type = 0;
        GLint count = 0;
    };

    struct Linked {
        Object program;
        std::vector<Uniform> uniforms{};
        ProgramInputs inputs{};
        /// Why the sprite program stands in for an effect.
        std::optional<Diagnostic> fault{};
    };

    /// Lets a draw find its program without copying the text.
    struct KeyOrder {
        using is_transparent = void;
        using Key = std::tuple<std::string_view, std::string_view, bool>;
        bool operator()(const Key& left, const Key& right) const { return left < right; }
    };

    /// `file` is empty for a built-in shader.
    Object compile(GLenum stage, std::string_view source, const std::string& file, bool testsAlpha) const;
    Linked link(const Program& program, bool testsAlpha) const;
    Linked linkOrStandIn(const Program& program, bool testsAlpha) const;
    const Linked& linked(const Program& program, bool testsAlpha);
    void set(const Uniform& uniform, std::vector<float> values, const Program& program) const;

    const Functions& gl_;
    std::map<std::tuple<std::string, std::string, bool>, Linked, KeyOrder> programs_;
};

}  // namespace quadshot::gl
