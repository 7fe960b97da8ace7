#pragma once

#include <limits>

#include "core/draw/engines/engine_profile.h"

namespace quadshot {

/// These are the rules of Cocos Creator 2.4.13's web renderer.
inline constexpr EngineProfile creator2WebRules{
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

/// An app has a text renderer of its own, which is LabelLayout.
inline constexpr EngineProfile creator2NativeProfile = [] {
    EngineProfile rules = creator2WebRules;
    rules.drawsTrueTypeCharsAlone = true;
    return rules;
}();

inline constexpr EngineProfile creator2Profile = creator2WebRules.withNative(creator2NativeProfile);

}  // namespace quadshot
