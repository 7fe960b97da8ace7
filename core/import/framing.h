#pragma once

#include "core/scene/scene_description.h"
#include "core/ui/screen.h"

namespace quadshot {

struct FramingFreedom {
    bool moves = false;
    bool grows = false;
};

/// If a part of a prefab lies outside the frame, centres the frame on the prefab, and enlarges it, as far as that is
/// allowed. It does nothing to a scene that has a camera of its own.
void framePrefab(SceneDescription& scene, const ui::Screen& screen, FramingFreedom freedom, Diagnostics& diagnostics);

}  // namespace quadshot
