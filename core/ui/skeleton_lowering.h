#pragma once

#include "core/scene/node_description.h"
#include "core/ui/asset_lowering.h"
#include "core/ui/document.h"

namespace quadshot::ui {

/// If a Skeleton is what the node draws, gives the node the size that its file names.
void sizeSkeleton(Document& document, NodeId id, AssetLowering& assets);

/// These set the description's props and colour, and return where the node's anchor lies in it: at its origin.
Vec2 lowerSkeleton(Document& document, NodeId id, const Skeleton& skeleton, AssetLowering& assets,
                   NodeDescription& out);
Vec2 lowerArmature(Document& document, NodeId id, const Armature& armature, AssetLowering& assets,
                   NodeDescription& out);

}  // namespace quadshot::ui
