#pragma once

#include "core/draw/material.h"

namespace quadshot {

/// Tells whether the program does more with its texture coordinates than to read its own texture there. If so, it draws
/// something else once its image is packed into an atlas. `others` are the samplers that read other textures.
bool countsOnCoordinates(const CompiledProgram& program, const Samplers& others);

}  // namespace quadshot
