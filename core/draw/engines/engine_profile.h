#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace quadshot {

/// All the rules of one engine. Other code asks for a rule, and never which engine it has.
struct EngineProfile {
    std::string_view name;

    std::uint32_t bufferVertices;
    std::uint32_t bufferIndices;
    /// Whether any flush starts a new vertex buffer, or only a full one does.
    bool flushEmptiesBuffer;
    /// Batches are formed once for all cameras, so a node that a camera does not see still ends a batch for it.
    bool batchesBeforeCameras;
    /// Nodes off the frame are left out.
    bool culls;
    /// A node at opacity 0 is left out, with its subtree.
    bool skipsTransparentSubtrees;
    /// A clip with no children, or a DrawNode with no shapes, still does its work.
    bool drawsEmptyNodes;
    /// RGBA PNGs are premultiplied on load, and vertex colours follow the texture. Otherwise they follow the blend.
    bool premultipliesImages;
    /// An image is turned as its EXIF orientation says, as a browser does.
    bool turnsImagesUpright;
    /// A sheet's image is converted to the sheet's pixel format.
    bool convertsSheetImages;
    /// A frame that has triangles is drawn as those, rather than as its rectangle.
    bool drawsPolygonFrames;
    /// Caps that do not fit shrink in proportion, rather than to half the size each.
    bool capsShrinkInProportion;
    /// A 9-slice's insets are measured in the trimmed picture, and the trimmed-off margins stay empty.
    bool slicesInsideTrim;
    /// A command of no quads is batched like any other, and so can cost a draw call.
    bool countsEmptyQuadCommands;

    /// A radial fill of range 0 makes a triangle with no area, which costs a draw call.
    bool drawsEmptyRadialFill = false;
    /// Materials are told apart by the sum of their two blend factors, not by the pair.
    bool mergesByBlendSum = false;
    /// The order in which textures enter the dynamic atlas.
    enum class PackOrder : std::uint8_t { FirstUse, LabelsFirst } packOrder = PackOrder::FirstUse;

    /// What the engine offers, and so what advice may propose.
    struct Advice {
        bool dynamicAtlas;
        bool rectangleClips;
    } advice;
};

/// Every engine that a scene can name.
std::span<const EngineProfile* const> engineProfiles();

}  // namespace quadshot
