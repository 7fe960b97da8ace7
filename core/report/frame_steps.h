#pragma once

#include <optional>
#include <vector>

#include "core/base/json.h"
#include "core/render/backend.h"

namespace quadshot {

/// The picture as it grows, draw by draw.
struct FrameSteps {
    struct Step {
        /// The part of the picture that changed: its "box" and its "url". Null if none did, or if a later step has it.
        Json patch;
        /// Absent if the draw was painted together with others that changed some.
        std::optional<bool> changesPixels;
    };

    /// The first is the cleared frame, and then there is one for each draw.
    std::vector<Step> steps;
    /// How many draws are painted at a time. It is 1 unless there are very many.
    std::size_t stride = 1;
};

FrameSteps paintFrameSteps(DrawList list, Backend& backend);

/// [x, y, width, height].
Json boxToJson(const PixelBox& box);

}  // namespace quadshot
