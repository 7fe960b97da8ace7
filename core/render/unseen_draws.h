#pragma once

#include "core/draw/draw_list.h"

namespace quadshot {

/// Tells whether the draw has a large texture and reaches no pixel. Leaving it out saves decoding the texture.
bool isLargeAndUnseen(const DrawList& list, const Draw& draw);

}  // namespace quadshot
