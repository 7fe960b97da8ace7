#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/source.h"

namespace quadshot {

/// A pair of shaders in GLSL ES 1.00, with the engine's names. Two programs batch only if all of this is equal.
struct Program {
    /// As reports show it.
    std::string name;
    Source vertex;
    Source fragment;
    /// Nothing can be assumed about where a user's vertex shader draws, or what their fragment shader writes.
    bool customVertex = false;
    bool customFragment = false;

    /// Texel times vertex colour.
    static Program sprite();
    static Program grey();
    /// Vertex colour alone.
    static Program color();
    /// Premultiplied vertex colour, inside the unit circle of the texture coordinates.
    static Program drawNode();
};

using Uniforms = std::map<std::string, std::vector<float>>;

}  // namespace quadshot
