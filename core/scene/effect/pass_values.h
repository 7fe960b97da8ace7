#pragma once

#include <span>
#include <string_view>

#include "core/scene/effect/effect.h"

namespace quadshot {

/// Gives the material's values for that pass, with what the pass takes from another one and the macros that it sets
/// itself.
PassValues valuesFor(const EffectFile::Pass& pass, std::size_t index, std::span<const PassValues> values);

/// Leaves out zeros, which a uniform has by default, so that materials that draw alike have equal uniforms.
Uniforms uniformsOf(const EffectFile::Pass& pass, const PassValues& given, const CompiledProgram& program);

/// Gives every sampler but the one that reads the node's own image.
Samplers samplersOf(const EffectFile::Pass& pass, const PassValues& given, const CompiledProgram& program);

/// This names a uniform, and the place in it where a property's numbers begin.
struct UniformPart {
    std::string name;
    std::size_t first = 0;
};

UniformPart targetOf(const EffectFile::Pass& pass, const std::string& name);

}  // namespace quadshot
