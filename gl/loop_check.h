#pragma once

#include "core/draw/draw_list.h"

namespace quadshot::gl {

/// Throws a LimitError if a shader of the list goes over limits::shaderRounds. GL cannot tell: llvmpipe silently ends
/// such a loop, and a GPU hangs. So a list with a loop that is not known to end is first run on the cpu back end.
void checkShaderLoops(const DrawList& list);

}  // namespace quadshot::gl
