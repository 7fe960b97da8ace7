#pragma once

#include <vector>

#include "core/scene/scene_description.h"
#include "core/ui/asset_lowering.h"
#include "core/ui/screen.h"

namespace quadshot::ui {

struct LoweredCamera {
    NodeId node = noNode;
    bool alignsWithScreen = false;
    NodeDescription* description = nullptr;
};

/// Gives the place of the camera's description, for the document as it is now.
Transform placementOf(const Document& document, const LoweredCamera& camera);

/// Says how much of the world a camera with no perspective shows.
Vec2 orthographicViewOf(const Camera& camera, const Screen& screen);

/// Adds the document's cameras to the scene's root, in world space, as a camera takes no scale from its ancestors.
/// A Canvas that has no camera adds one.
std::vector<LoweredCamera> lowerCameras(const Document& document, const Screen& screen, SceneDescription& scene,
                                        AssetLowering& assets);

}  // namespace quadshot::ui
