#pragma once

#include "core/scene/scene_description.h"
#include "core/ui/screen.h"

namespace quadshot::ui {

/// Adds the document's cameras to the scene's root, in world space, as a camera takes no scale from its ancestors.
/// A Canvas that has no camera adds one.
void lowerCameras(const Document& document, const Screen& screen, SceneDescription& scene, Diagnostics& diagnostics);

}  // namespace quadshot::ui
