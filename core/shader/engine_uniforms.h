#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/geometry.h"
#include "core/shader/compiled_program.h"

namespace quadshot {

using Uniforms = std::map<std::string, std::vector<float>>;

/// A draw gives these values to the uniforms that the engines declare.
struct EngineUniforms {
    Mat4 viewProjection{1};
    Mat4 modelViewProjection{1};
    /// These are the two factors of `viewProjection`.
    Mat4 worldToCamera{1};
    Mat4 projection{1};
    /// This is the size of what is drawn to, in pixels.
    Vec2 targetSize{1};
    float time = 0;
    /// Below 1, only pixels whose alpha is above it are drawn.
    float alphaThreshold = 1;
};

/// Gives `uniform.scalars()` numbers, with matrices by columns. They are the material's if `given` has them, or else
/// the engine's, or else 0. A wrong count of numbers for a Cocos2d-x shader is an InputError.
std::vector<float> uniformValue(const ShaderVariable& uniform, const CompiledProgram& program, const Uniforms* given,
                                const EngineUniforms& engine);

bool followsTime(std::string_view uniform);

}  // namespace quadshot
