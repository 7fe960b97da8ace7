#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace quadshot {

/// These are all the rules of one engine. Other code asks for a rule, and never which engine it has.
struct EngineProfile {
    std::string_view name;

    std::uint32_t bufferVertices;
    std::uint32_t bufferIndices;
    /// Any flush starts a new vertex buffer, rather than only that of a full one.
    bool flushEmptiesBuffer;
    /// Batches are formed once for all cameras, so a node that a camera does not see still ends a batch for it.
    bool batchesBeforeCameras;
    /// Nodes off the frame are left out.
    bool culls;
    /// A node at opacity 0 is left out, with its subtree.
    bool skipsTransparentSubtrees;
    /// A clip with no children still does its work.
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
    /// Blend factors other than the default give a node a copy of the built-in material, which batches with nothing.
    bool copiesMaterialToBlend = false;
    /// Reports speak of nodes in different layers, rather than of nodes with different culling masks.
    bool callsMasksLayers = false;
    /// If this is not 0, each renderer keeps its vertices for good in one of many buffers of this size.
    int reservedBufferVertices = 0;
    bool emptyGraphicsEndsBatch = false;
    /// Once a Graphics has drawn anything, each buffer that it has ever filled costs a draw call, even if it is empty.
    bool countsEmptyGraphicsBuffers = false;
    /// A particle system costs its draw call until it has finished, even while no particle is alive.
    bool countsEmptyParticleSystems = false;
    bool drawsEmptyTiledSprite = true;
    /// A sprite with no vertices is batched like any other, and so can cost a draw call.
    bool batchesEmptySprites = false;
    /// A renderer with no vertices does not end the batch.
    bool ignoresEmptyGeometry = false;
    /// Where images are not premultiplied, a source factor of ONE premultiplies vertex colours and painted text.
    bool sourceOnePremultiplies = true;
    /// A grey sprite is turned grey before it is tinted, so it keeps its tint.
    bool tintsAfterGreying = false;
    /// A mask's stencil takes the mask's opacity before its alpha is tested.
    bool fadesStencils = false;
    bool scalesKerning = false;
    /// A label with cache mode CHAR and a TrueType file has a draw call of its own.
    bool drawsTrueTypeCharsAlone = false;
    /// Text of glyphs shrinks as soon as a line is too wide, rather than once the middle of a glyph is outside its box.
    bool shrinksAtOnce = false;

    /// These rules say how system and TTF text is broken into lines and painted.
    struct Text {
        /// The search for a line's end may step back this many times, and then forward.
        int wrapSteps = 10;
        bool keepsVietnameseWords = false;
        /// A line that wrapping has made loses its spaces at both ends, rather than only at its start.
        bool trimsLineEnds = false;
        bool paintsAtFrameScale = false;
        bool roundsLineHeightDown = true;
        /// The canvas is stretched over the node's box, rather than drawn at its own size.
        bool stretchesCanvas = false;
        /// Where the engine asks the device for this, it is a usual answer.
        int largestCanvas = 8192;
        bool outlineCastsShadow = true;
        /// These give the side of the one sheet of Cache Mode CHAR, and say whether the outline of a letter there adds
        /// to its advance.
        int charSheetSide = 2048;
        bool outlineWidensLetters = false;
        /// Clamped glyphs are not cut where they reach out of the first or the last line.
        bool clampSparesOverhang = false;
    } text{};

    /// Textures enter the dynamic atlas in this order. In all but the first, bitmap fonts or all labels go first.
    enum class PackOrder : std::uint8_t { FirstUse, LabelsFirst, TreeOrder } packOrder = PackOrder::FirstUse;
    bool packsRepeatingTextures = false;
    bool packsTextOfAnySize = false;
    /// A tile layer is faded by its parent, but not by the nodes above that.
    bool tilesTakeOnlyParentOpacity = false;
    /// Tiles, and the objects that show one, leave out half a texel on each side.
    bool insetsTiles = false;
    /// A particle system that never stops has run for this many frames by frame 0.
    int particleHeadStart = 0;

    /// These rules say how the components of the engine's editor behave.
    struct Ui {
        /// Only what is below a Canvas or a RenderRoot2D is drawn.
        bool needsRenderRoot = false;
        /// Opacity is a component, and a node's colour is its renderer's, with an alpha of its own.
        bool hasOpacityComponent = false;
        /// A Sprite gives its node the size of its size mode when that node first becomes active.
        bool sizesSpritesOnLoad = true;
        /// A Button shows its state after scripts have run, rather than before that and then on each change.
        bool buttonsActLast = true;
        /// A design that is fitted both ways gets bars, rather than showing what lies outside it.
        bool letterboxes = true;
        /// A Layout leaves a child that is too long for it where it was saved.
        bool layoutLeavesOversized = true;
        /// A container of no type wraps its descendants, and one with no children keeps its size.
        bool layoutWrapsDescendants = true;
        bool emptyLayoutKeepsSize = true;
        /// Across a grid's lines, a child lies its anchor times its size from the near edge, rather than the rest of
        /// it.
        bool gridMeasuresAnchor = true;
        /// A grid's line ends by comparing distances from the container's anchor, whichever side they are on.
        bool gridWrapsByDistance = false;
        /// A grid's line may take the depth of a lower child, if the next line starts with one as deep as its deepest.
        bool gridMisjudgesDepth = false;
        /// A Toggle shows or hides its check mark on loading, rather than only when it is checked or unchecked.
        bool togglesActOnLoad = false;
        /// A Slider centres its handle across its length.
        bool sliderCentersHandle = true;
        /// A scrollbar shows and hides by the colour of its two sprites, rather than by its node's opacity.
        bool scrollbarFadesSprites = false;
        /// Italic RichText is upright text on a skewed node.
        bool richTextSkewsItalic = true;
        /// A RichText reuses this many of the text pieces that an editor saved. They are drawn after all the rest.
        int richTextReusedPieces = 20;
        /// The colours of RichText's tags have short forms and an alpha, and their names are fewer.
        bool richTextColorsHaveAlpha = false;
        bool richTextReadsNbsp = true;
        /// A line of RichText that is too wide for one texture is cut into several lines.
        bool richTextCutsWideLines = false;
        /// An object group's opacity multiplies that of a saved object, where it would replace it.
        bool fadesSavedTileObjects = false;
        /// A clip starts after the first layout, and in the frame after the one in which its node becomes active.
        bool clipsStartLate = false;
        /// Under a clip, a Layout runs only for a change of size, and a Widget aligns again for a change of margin.
        bool laysOutOnDemand = false;
        /// A recording holds the values that clips had set, rather than their clocks.
        bool recordsClipsAsValues = false;
    } ui{};

    /// This says what the engine offers, and so what advice may propose.
    struct Advice {
        bool dynamicAtlas;
        bool rectangleClips;
        /// The engine's editor has a component that sets a node's place in the drawing order.
        bool hasSortingComponent = false;
        /// These say what it takes to have a list drawn in another order than its tree's, and to turn the dynamic atlas
        /// on.
        std::string_view layering{};
        std::string_view dynamicAtlasSwitch{};
    } advice;

    /// These rules say how Spine and DragonBones are played and batched.
    struct Skeletons {
        /// Their slots are triangles of the sprite shader, which join any neighbour with the same material.
        bool batchLikeSprites = false;
        bool playWhileHidden = false;
        /// One that batches is first compared with the open batch by the state of the first slot that it ever drew.
        bool testFirstSlotEver = false;
        /// It is compared with the open batch again after its children, so they join nothing that follows.
        bool testAgainAfterChildren = false;
        bool readSpine4 = true;
        /// One that does not batch ends a draw call after each armature inside a slot.
        bool endDrawAfterNested = false;
        /// A region's place is a share of the size that the atlas gives for its page, rather than of the image's.
        bool trustPageSize = false;
        /// Without premultiplied alpha, a slot in the blend mode "screen" is multiplied by its alpha.
        bool screenTakesAlpha = false;
        /// With premultiplied alpha, a fading slot of an armature only darkens.
        bool premultipliedArmaturesAreOpaque = false;
        /// An armature inside a slot fades with that slot, but not with the slots further out.
        bool onlyNearestSlotFades = false;
    } skeletons{};

    /// These are the rules of an app, where its renderer is not the browser's.
    const EngineProfile* native = nullptr;

    constexpr EngineProfile withNative(const EngineProfile& rules) const {
        EngineProfile both = *this;
        both.native = &rules;
        return both;
    }
};

/// Gives every engine that a scene can name.
std::span<const EngineProfile* const> engineProfiles();

}  // namespace quadshot
