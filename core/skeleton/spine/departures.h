#pragma once

#include <optional>
#include <vector>

#include "core/skeleton/spine/skeleton_data.h"

namespace quadshot::spine {

/// This says where a pose differs from what its animations give: a script has set it, an earlier animation has left it
/// so, or two animations are being mixed.
struct Departures {
    struct OfBone {
        Index bone = 0;
        /// This is one of a bone's numbers, with its value in place of the setup pose's.
        Field field = Field::X;
        double value = 0;
    };
    struct OfSlot {
        Index slot = 0;
        /// `none` empties the slot.
        std::optional<Index> attachment{};
        std::optional<Rgba> color{};
        std::optional<Rgb> dark{};
        /// A mesh takes these in place of any deform: each plain point, or the offset of each bone's part in a weighted
        /// one.
        std::optional<std::vector<Point>> deform{};
    };

    std::vector<OfBone> bones;
    std::vector<OfSlot> slots;
    /// This is empty, or has each slot once.
    std::vector<Index> drawOrder;
};

}  // namespace quadshot::spine
