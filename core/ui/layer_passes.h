#pragma once

#include <string_view>

#include "core/scene/scene_description.h"
#include "core/ui/document.h"

namespace quadshot::ui {

/// This is the name of the script that `fix` adds to draw a list or a panel in passes.
inline constexpr std::string_view layersScript = "QuadshotLayers";

/// Gives the node's component of that script, or null.
const Script* findLayers(const Node& node);

/// Gives the nodes with that script their passes.
void applyLayerPasses(const Document& document, SceneDescription& scene);

}  // namespace quadshot::ui
