#pragma once

#include "core/ui/lowering.h"

namespace quadshot::creator3 {

/// What Creator 3's components do as a scene loads, in the engine's order, until all is at rest.
void runFirstFrames(ui::Document& document, ui::Lowering& lowering, const ui::Screen& screen);

}  // namespace quadshot::creator3
