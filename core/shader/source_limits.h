#pragma once

#include "core/base/source.h"

namespace quadshot {

/// Throws a LimitError if the shader is too large to compile, once its macros are expanded and its functions inlined.
/// A GL driver has no such limit, and crashes or runs out of memory.
void checkShaderGrowth(const Source& shader);

}  // namespace quadshot
