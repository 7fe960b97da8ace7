#pragma once

#include <limits>
#include <vector>

#include <glm/common.hpp>

#include "core/analysis/guards.h"

namespace quadshot {

/// This is an upright box in world space. It starts empty.
struct WorldBox {
    Vec2 low{std::numeric_limits<float>::max()};
    Vec2 high{std::numeric_limits<float>::lowest()};

    void cover(const WorldBox& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    bool overlaps(const WorldBox& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y && other.low.y < high.y;
    }
};

/// `growth` is added to the node's size, about its anchor.
WorldBox worldBoxOf(const ui::Document& document, NodeId id, Vec2 growth = {});

/// This is the room that a subtree may take in the running game, apart from what this frame shows of it.
struct SiblingRoom {
    WorldBox picture{};
    WorldBox touches{};
    /// It has a part that moves, or whose extent cannot be told.
    bool isUnbounded = false;
};

/// Leaves out the node's children. Its own box counts only if it `draws` nothing now, or has a text that may change.
SiblingRoom ownRoomOf(const ui::Document& document, NodeId id, const Guards& guards, bool draws);

/// Gives the room of each node of the document. `draws` says which of them draw something in this frame.
std::vector<SiblingRoom> findSiblingRooms(const ui::Document& document, const Guards& guards,
                                          const std::vector<bool>& draws);

}  // namespace quadshot
