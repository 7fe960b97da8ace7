#pragma once

#include <limits>

#include "core/draw/engines/engine_profile.h"

namespace quadshot {

/// These are the rules of Cocos Creator 3.8.8's web renderer.
inline constexpr EngineProfile creator3WebRules{
    .name = "creator-3",
    .bufferVertices = std::numeric_limits<std::uint32_t>::max() / 2,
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
    .copiesMaterialToBlend = true,
    .callsMasksLayers = true,
    // BATCHER2D_MEM_INCREMENT is 144 KB, and a vertex takes 36 bytes.
    .reservedBufferVertices = 4096,
    .countsEmptyGraphicsBuffers = true,
    .countsEmptyParticleSystems = true,
    .drawsEmptyTiledSprite = false,
    .ignoresEmptyGeometry = true,
    .sourceOnePremultiplies = false,
    .tintsAfterGreying = true,
    .fadesStencils = true,
    .scalesKerning = true,
    .shrinksAtOnce = true,
    .text = {.wrapSteps = 100,
             .keepsVietnameseWords = true,
             .trimsLineEnds = true,
             .paintsAtFrameScale = true,
             .roundsLineHeightDown = false,
             .stretchesCanvas = true,
             .largestCanvas = 2048,
             .outlineCastsShadow = false,
             .charSheetSide = 1024,
             .outlineWidensLetters = true,
             .clampSparesOverhang = true},
    .packOrder = EngineProfile::PackOrder::TreeOrder,
    .packsRepeatingTextures = true,
    .packsTextOfAnySize = true,
    // Its frame 0 is the scene at rest, three seconds in.
    .particleHeadStart = 180,
    .ui = {.needsRenderRoot = true,
           .hasOpacityComponent = true,
           .sizesSpritesOnLoad = false,
           .buttonsActLast = false,
           .letterboxes = false,
           .layoutLeavesOversized = false,
           .layoutWrapsDescendants = false,
           .emptyLayoutKeepsSize = false,
           .gridMeasuresAnchor = false,
           .gridWrapsByDistance = true,
           .gridMisjudgesDepth = true,
           .togglesActOnLoad = true,
           .sliderCentersHandle = false,
           .scrollbarFadesSprites = true,
           .richTextSkewsItalic = false,
           .richTextReusedPieces = 0,
           .richTextColorsHaveAlpha = true,
           .richTextReadsNbsp = false,
           .richTextCutsWideLines = true,
           .fadesSavedTileObjects = true,
           .clipsStartLate = true,
           .laysOutOnDemand = true,
           .recordsClipsAsValues = true},
    .advice = {.dynamicAtlas = true,
               .rectangleClips = false,
               .hasSortingComponent = true,
               .layering = "from Creator 3.8.7, give each node a Sorting2D whose Sorting Order is its layer",
               .dynamicAtlasSwitch = "untick CLEANUP_IMAGE_CACHE in Project Settings > Macro Configuration"},
    .skeletons = {.endDrawAfterNested = true,
                  .trustPageSize = true,
                  .screenTakesAlpha = true,
                  .premultipliedArmaturesAreOpaque = true,
                  .onlyNearestSlotFades = true},
};

/// An app's Batcher2d makes a batch even for a sprite that has no vertices.
inline constexpr EngineProfile creator3NativeProfile = [] {
    EngineProfile rules = creator3WebRules;
    rules.batchesEmptySprites = true;
    return rules;
}();

inline constexpr EngineProfile creator3Profile = creator3WebRules.withNative(creator3NativeProfile);

}  // namespace quadshot
