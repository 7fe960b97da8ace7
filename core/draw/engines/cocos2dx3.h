#pragma once

#include "core/draw/engines/engine_profile.h"

namespace quadshot {

/// Cocos2d-x 3.17.2.
inline constexpr EngineProfile cocos2dxProfile{
    .name = "cocos2d-x-3",
    .bufferVertices = 65'536,
    .bufferIndices = 98'304,
    .flushEmptiesBuffer = true,
    .batchesBeforeCameras = false,
    .culls = true,
    .skipsTransparentSubtrees = false,
    .drawsEmptyNodes = false,
    .premultipliesImages = true,
    .turnsImagesUpright = false,
    .convertsSheetImages = true,
    .drawsPolygonFrames = true,
    .capsShrinkInProportion = false,
    .slicesInsideTrim = true,
    .countsEmptyQuadCommands = true,
    .advice =
        {.dynamicAtlas = false,
         .rectangleClips = true,
         .layering =
             "Cocos2d-x has no setting for this: it needs a visit() of your own, or a parent node for each layer"},
    .skeletons = {.batchLikeSprites = true, .playWhileHidden = true, .readSpine4 = false},
};

}  // namespace quadshot
