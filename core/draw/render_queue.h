#pragma once

#include <array>
#include <variant>
#include <vector>

#include "core/draw/render_state.h"

namespace quadshot {

/// The state changes that a node can ask for.
struct BeginStencil {
    const Command* reset = nullptr;
    bool inverted = false;
    float alphaThreshold = 1;
};
struct UseStencil {};
struct EndStencil {};
struct SetScissor {
    std::optional<PixelBox> box;
};
struct BeginTarget {
    View view;
    Color clearColor;
};
struct EndTarget {};

struct StateChange {
    NodeId node = noNode;
    std::variant<BeginStencil, UseStencil, EndStencil, SetScissor, BeginTarget, EndTarget> operation;
};

/// Until the matching CloseGroup, submissions go to a queue of their own, which runs as one entry of the outer queue.
struct OpenGroup {
    /// Set by the queue.
    std::uint32_t index = 0;
};
struct CloseGroup {};
/// No batch spans it.
struct RootEdge {
    NodeId root = noNode;
};

struct Submission {
    std::variant<const Command*, const StateChange*, OpenGroup, CloseGroup, RootEdge> what;
    float globalZ = 0;
    /// The distance in front of the camera, for the transparent lane.
    float viewDepth = 0;
    /// Sorts the commands between two state changes, in the lane of globalZ 0.
    int sortingOrder = 0;
};

enum class Lane : std::uint8_t { BelowZero, Opaque3D, Transparent3D, Zero, AboveZero };

/// The commands of one camera, in groups of five lanes. Its storage is reused from frame to frame.
class RenderQueue {
public:
    using Lanes = std::array<std::vector<Submission>, 5>;

    RenderQueue() { clear(); }

    void clear();
    void submit(const Submission& submission);
    /// Stable, so that arrival order settles ties. Every group must have been closed.
    void sort();

    /// Group 0 is the outermost.
    const Lanes& group(std::uint32_t index) const;

private:
    std::uint32_t addGroup();

    std::vector<Lanes> groups_;
    std::uint32_t groupsInUse_ = 0;
    bool hasSortingOrders_ = false;
    std::vector<std::uint32_t> openGroups_;
};

}  // namespace quadshot
