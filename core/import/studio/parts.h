#pragma once

#include "core/import/studio/instance.h"
#include "core/ui/asset_lowering.h"

namespace quadshot::studio {

/// Gives the description of a node what it draws. A widget draws nothing itself, and gets a child for each of the
/// engine's protected children. Their names begin with "@".
void addParts(const ui::Document& document, NodeId id, NodeDescription& out, SceneDescription& scene,
              ui::AssetLowering& assets);

/// The local z order of a child, which keeps it on its side of the parts of its parent.
int localZAmongParts(const SavedNode& parent, int zOrder);

}  // namespace quadshot::studio
