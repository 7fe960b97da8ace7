#pragma once

#include <optional>
#include <string>

#include "core/base/diagnostics.h"
#include "core/draw/command.h"
#include "core/scene/transform.h"

namespace quadshot {

class Renderer;
struct NodeDescription;

/// These bits select a node's steps in the render flow, in the order in which those run.
using FlowFlags = std::uint16_t;

namespace flow {

// These are dirty marks. Each is cleared once its step is done.
constexpr FlowFlags localTransform = 1U << 0U;
constexpr FlowFlags worldTransform = 1U << 1U;
constexpr FlowFlags opacity = 1U << 2U;
constexpr FlowFlags color = 1U << 3U;
constexpr FlowFlags renderData = 1U << 4U;
constexpr FlowFlags allDirty = (1U << 5U) - 1;

// These say what the node is, which does not change.
constexpr FlowFlags preRender = 1U << 5U;
constexpr FlowFlags childrenBehind = 1U << 6U;
constexpr FlowFlags render = 1U << 7U;
constexpr FlowFlags children = 1U << 8U;
constexpr FlowFlags childrenInLayers = 1U << 9U;
constexpr FlowFlags postRender = 1U << 10U;
// This step runs around all of those.
constexpr FlowFlags renderRoot = 1U << 11U;
/// Below a layered root, the layers end before this node and start again after it.
constexpr FlowFlags inTurn = 1U << 12U;

/// Within each layer below this root, the children are grouped by their texture.
constexpr FlowFlags groupsByTexture = 1U << 13U;

}  // namespace flow

/// A node with this buffer needs more vertices than a buffer has, so the engine does not draw it.
constexpr std::uint16_t noBuffer = 0xFFFF;

struct Node {
    FlowFlags flags = flow::allDirty;
    bool visible = true;
    /// It is in the scene that is running, so its actions and components are ticked.
    bool running = false;
    bool removed = false;
    bool inheritsTransform = false;
    bool inheritsOpacity = false;
    bool inheritsColor = false;
    /// Its pose or its visibility has been set, if only to what it was. A sprite batch reads and clears this.
    bool wasPosed = true;
    /// This is its layer below a layered root.
    std::uint16_t layer = 0;
    /// See Command::buffer.
    std::uint16_t buffer = 0;
    std::uint32_t cameraMask = 1;
    int sortingOrder = 0;
    /// This is the last visit that walked the whole tree and came to this node.
    std::uint32_t reachedAt = 0;

    NodeId parent = noNode;
    /// Nodes are stored in file order, depth first, so a subtree is a range of ids.
    NodeId subtreeEnd = 0;
    /// These give a range of the tree's list of children in drawing order. The first `behind` of them come before the
    /// node.
    std::uint32_t firstChild = 0;
    std::uint32_t childCount = 0;
    std::uint32_t behind = 0;

    /// Alpha is the opacity.
    Color color;
    Color displayedColor;
    Renderer* renderer = nullptr;
    const NodeDescription* description = nullptr;
    Affine world{1};
    Affine local{1};
    Transform transform;
};

}  // namespace quadshot
