#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// Gives the frames in which a clip changes something, and frame 0. It is empty if no clip plays, or if frames were
/// asked for.
FrameNumbers framesOfClips(const LoadedScene& scene);

}  // namespace quadshot
