#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "core/draw/material.h"
#include "gl/functions.h"

namespace quadshot::gl {

enum Attribute : GLuint { PositionAttribute, ColorAttribute, TexCoordAttribute };

/// What a draw gives the uniforms that the engine declares.
struct EngineUniforms {
    Mat4 viewProjection{1};
    Mat4 modelViewProjection{1};
    float time = 0;
    /// Below 1, only pixels whose alpha is above it are drawn.
    float alphaThreshold = 1;
};

/// Compiles each program on first use, and keeps it for later scenes.
class Shaders {
public:
    explicit Shaders(const Functions& gl) : gl_(gl) {}

    /// A user's shader that does not compile is an InputError at its own line.
    void use(const Material& material, const EngineUniforms& engine);

private:
    struct Uniform {
        std::string name;
        GLint location = -1;
        GLenum type = 0;
        GLint count = 0;
    };

    struct Linked {
        Object program;
        std::vector<Uniform> uniforms;
    };

    Object compile(GLenum stage, const Source& source, bool testsAlpha) const;
    Linked link(const Program& program, bool testsAlpha) const;
    void set(const Uniform& uniform, std::vector<float> values, const Program& program) const;

    const Functions& gl_;
    std::map<std::tuple<std::string, std::string, bool>, Linked, std::less<>> programs_;
};

}  // namespace quadshot::gl
