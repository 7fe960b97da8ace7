#pragma once

#include "core/base/source.h"

namespace quadshot {

/// Throws a LimitError for a text that would run glslang out of time, memory or stack. glslang has no such limits, and
/// cannot be stopped once it runs. The text must have no comments.
void checkShaderSource(const Source& shader);

}  // namespace quadshot
