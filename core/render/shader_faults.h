#pragma once

#include "core/base/diagnostics.h"
#include "core/render/backend.h"

namespace quadshot {

/// Warns of each effect in the list that does not compile.
void warnOfBrokenShaders(const DrawList& list, Backend& backend, Diagnostics& diagnostics);

}  // namespace quadshot
