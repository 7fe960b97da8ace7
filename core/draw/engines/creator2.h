#pragma once

#include <limits>

#include "core/draw/engines/engine_profile.h"

namespace quadshot {

/// Cocos Creator 2.4.13's web renderer.
inline constexpr EngineProfile creator2Profile{
    .name = "creator-2",
    .bufferVertices = 65'535,
    .bufferIndices = std::numeric_limits<std::uint32_t>::max() / 2,
    .flushEmptiesBuffer = false,
    .batchesBeforeCameras = true,
    .culls = false,
    .skipsTransparentSubtrees = true,
    .drawsEmptyNodes = true,
    .premultipliesImages = false,
    .turnsImagesUpright = true,
    .convertsSheetImages = false,
    .drawsPolygonFrames = false,
    .capsShrinkInProportion = true,
    .slicesInsideTrim = false,
    .countsEmptyQuadCommands = false,
    .drawsEmptyRadialFill = true,
    .mergesByBlendSum = true,
    .emptyGraphicsEndsBatch = true,
    .packOrder = EngineProfile::PackOrder::LabelsFirst,
    .tilesTakeOnlyParentOpacity = true,
    .insetsTiles = true,
    .advice =
        {.dynamicAtlas = true,
         .rectangleClips = false,
         .layering = "Creator 2 has no setting for this: it needs a script that changes the render flow, or keeps a "
                     "parent node for each layer",
         .dynamicAtlasSwitch =
             "a script must set cc.macro.CLEANUP_IMAGE_CACHE to false and cc.dynamicAtlasManager.enabled to true"},
    .skeletons = {.testFirstSlotEver = true, .testAgainAfterChildren = true, .readSpine4 = false},
};

}  // namespace quadshot
