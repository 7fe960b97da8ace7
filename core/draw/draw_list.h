#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "core/draw/reasons.h"
#include "core/draw/render_state.h"

namespace quadshot {

/// One draw call: a range of the list's commands, all drawn with the draw's material.
struct Draw {
    RenderState state;
    const Material* material = nullptr;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// As the engine's counter has it.
    std::uint32_t vertices = 0;
    /// Every reason why it could not join the draw before; none for the first.
    Reasons reasons{};
    /// The node that came between the two without drawing: a clip, a camera, an empty Graphics.
    NodeId cause = noNode;
    /// Counted from 0. Each later pass lists the same commands again, so the draws' ranges never overlap.
    std::uint32_t pass = 0;
};

struct ClearOperation {
    std::size_t beforeDraw = 0;
    std::uint32_t view = 0;
    Clear clear{};

    bool operator==(const ClearOperation&) const = default;
};

/// A frame as plain data: the seam between the scene and all that draws, counts or explains it.
/// It borrows its commands from the nodes, so it is good until the next frame is made.
struct DrawList {
    Size size;
    Color clearColor = black;
    /// Whether values are interpolated from the frame's top row, as in a window, and not from its bottom row, as in a
    /// texture. Only their last bit differs, but that decides which texel is the nearest where two are equally near.
    bool roundsFromTop = false;
    /// In seconds, for the shaders that read CC_Time.
    float time = 0;
    std::vector<View> views;
    std::vector<const Command*> commands;
    std::vector<Draw> draws;
    std::vector<ClearOperation> clears;
    /// The on-screen statistics, in clip space: drawn last and counted nowhere.
    const Command* overlay = nullptr;
    /// What earlier frames left in the render textures that this one shows before it draws into them. Each list fills
    /// one texture, and is painted first and counted nowhere.
    std::vector<std::shared_ptr<const DrawList>> earlierTargets{};

    /// The visit that made this frame. A command is new since visit n if its changedAt is above n.
    std::uint32_t visit = 0;
    /// The visit that last rebuilt the list itself. Until that happens again, only the commands' contents change.
    std::uint32_t builtAt = 0;

    /// Also for the draw after the last.
    std::size_t firstCommandOf(std::size_t draw) const {
        return draw < draws.size() ? draws[draw].first : commands.size();
    }
    Commands commandsOf(const Draw& draw) const { return Commands(commands).subspan(draw.first, draw.count); }

    /// Whether its pixels could change if its commands were batched in another way: it is one of several passes, or
    /// a merge key has joined different materials.
    bool dependsOnBatching(const Draw& draw) const {
        if (draw.pass > 0 || draw.material->nextPass != nullptr) return true;
        const auto hasAnother = [&](const Command* command) { return command->material != draw.material; };
        return draw.material->mergeKey != noMergeKey && std::ranges::any_of(commandsOf(draw), hasAnother);
    }
};

}  // namespace quadshot
