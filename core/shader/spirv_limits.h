#pragma once

#include "core/base/diagnostics.h"
#include "core/shader/spirv_module.h"

namespace quadshot {

/// Throws a LimitError if the shader is too large once its functions are inlined, as every back end inlines them.
void checkShaderSize(const SpirvModule& module, const SourceLocation& location);

/// Tells whether each loop counts between constants, and all of them together stay under limits::shaderRounds.
bool isKnownToEnd(const SpirvModule& module);

}  // namespace quadshot
