#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

namespace quadshot {

/// Everything in which the two engines differ once a scene is loaded.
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
    /// Caps that do not fit shrink in proportion, rather than to half the size each.
    bool capsShrinkInProportion;

    bool operator==(const EngineProfile&) const = default;
};

constexpr EngineProfile cocos2dxProfile{
    .name = "cocos2d-x-3",
    .bufferVertices = 65'536,
    .bufferIndices = 98'304,
    .flushEmptiesBuffer = true,
    .batchesBeforeCameras = false,
    .culls = true,
    .skipsTransparentSubtrees = false,
    .drawsEmptyNodes = false,
    .premultipliesImages = true,
    .capsShrinkInProportion = false,
};

constexpr EngineProfile creator2Profile{
    .name = "creator-2",
    .bufferVertices = 65'535,
    .bufferIndices = std::numeric_limits<std::uint32_t>::max() / 2,
    .flushEmptiesBuffer = false,
    .batchesBeforeCameras = true,
    .culls = false,
    .skipsTransparentSubtrees = true,
    .drawsEmptyNodes = true,
    .premultipliesImages = false,
    .capsShrinkInProportion = true,
};

}  // namespace quadshot
