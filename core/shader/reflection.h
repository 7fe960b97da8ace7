#pragma once

#include "core/shader/compiled_program.h"
#include "core/shader/spirv_module.h"

namespace quadshot {

/// Fills the stage's lists of variables. A variable of a kind that no 2D node can feed is an InputError.
void reflect(const SpirvModule& module, ShaderStage stage, CompiledStage& compiled);

}  // namespace quadshot
