#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/analysis/proposal.h"
#include "core/analysis/sibling_room.h"

namespace quadshot {

/// Commands that have the same key can be one draw call. A command with no material joins nothing.
struct BatchKey {
    const Material* material = nullptr;
    std::uint32_t cameraMask = 0;

    bool joins(const BatchKey& next) const {
        return material != nullptr && material == next.material && cameraMask == next.cameraMask;
    }
};

/// This is what a node or a subtree draws.
struct DrawnSpan {
    bool drawsAnything = false;
    BatchKey first{};
    BatchKey last{};
    /// The box is in world space, as what is off the frame may be scrolled into it.
    WorldBox box{};

    void append(const DrawnSpan& next) {
        if (!next.drawsAnything) return;
        if (!drawsAnything) first = next.first;
        drawsAnything = true;
        last = next.last;
        box.cover(next.box);
    }
};

/// Gives what each node draws itself.
std::vector<DrawnSpan> spansOfNodes(const Director& built);

/// Gives the room of each node of the document, in a frame in which the nodes of the tree draw `spans`.
std::vector<SiblingRoom> findRoomsBeside(std::span<const DrawnSpan> spans, const NodeTree& tree,
                                         const ui::Document& document, const Guards& guards);

}  // namespace quadshot
