#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/shader/compiled_program.h"

namespace quadshot {

// Both take whole GLSL ES. A shader that does not compile is an InputError at its line.

std::string preprocessed(const Source& shader, ShaderStage stage);
std::vector<std::uint32_t> spirvOf(const Source& shader, ShaderStage stage);

}  // namespace quadshot
