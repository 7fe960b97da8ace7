#pragma once

#include "core/base/source.h"

namespace quadshot {

/// Throws a LimitError if the shader's macros, or the inlining of its functions, would make it too large.
/// A GL driver has no such limit, and crashes or runs out of memory.
void checkShaderGrowth(const Source& shader);

}  // namespace quadshot
