#pragma once

#include "core/ui/asset_lowering.h"
#include "core/ui/clip_player.h"

namespace quadshot::ui {

/// Opens each image and font that the tracks can make a node draw with. A scene then has the same assets, and the same
/// broken ones, whichever frames are shown.
void openLaterAssets(const Document& document, const BoundTracks& tracks, AssetLowering& assets);

}  // namespace quadshot::ui
