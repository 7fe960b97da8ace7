#pragma once

#include "core/base/source.h"

namespace quadshot {

// glslang has no limits on time, memory or stack, and cannot be stopped once it runs. So these throw a LimitError
// first. They only refuse: nothing is learnt about a shader from them.

/// The text must have no comments and no continued lines.
void checkMacroWork(const Source& shader);

/// The text must be what the preprocessor gave.
void checkShaderShape(const Source& shader);

}  // namespace quadshot
