#pragma once

#include <cstdint>
#include <vector>

#include "core/shader/compiled_program.h"

namespace quadshot {

/// Compiles whole GLSL ES. A shader that does not compile is an InputError at its line.
std::vector<std::uint32_t> spirvOf(const Source& shader, ShaderStage stage);

}  // namespace quadshot
