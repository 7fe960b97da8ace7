#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "core/draw/reasons.h"
#include "core/draw/render_state.h"

namespace quadshot {

/// This is one draw call: a range of the list's commands, all drawn with the draw's material.
struct Draw {
    RenderState state;
    const Material* material = nullptr;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// This is the number that the engine's counter has.
    std::uint32_t vertices = 0;
    /// These are all the reasons why it could not join the draw before. The first draw has none.
    Reasons reasons{};
    /// This node came between the two without drawing: a clip, a camera or an empty Graphics.
    NodeId cause = noNode;
    /// Passes are counted from 0. Each later pass lists the same commands again, so the draws' ranges never overlap.
    std::uint32_t pass = 0;
};

struct ClearOperation {
    std::size_t beforeDraw = 0;
    std::uint32_t view = 0;
    Clear clear{};

    bool operator==(const ClearOperation&) const = default;
};

/// This is a frame as plain data, and the seam between the scene and all that draws, counts or explains it. It borrows
/// its commands from the nodes, so it is good until the next frame is made.
struct DrawList {
    Size size;
    Color clearColor = black;
    /// If this is set, values are interpolated from the frame's top row, as in a window, and not from its bottom row,
    /// as in a texture. Only their last bit differs, but that decides which texel is the nearest where two are equally
    /// near.
    bool roundsFromTop = false;
    /// The time is in seconds. Shaders read it as CC_Time.
    float time = 0;
    std::vector<View> views;
    std::vector<const Command*> commands;
    std::vector<Draw> draws;
    std::vector<ClearOperation> clears;
    /// These are the on-screen statistics, in clip space. They are drawn last and counted nowhere.
    const Command* overlay = nullptr;
    /// This is what earlier frames left in the render textures that this one shows before it draws into them. Each list
    /// fills one texture, and is painted first and counted nowhere.
    std::vector<std::shared_ptr<const DrawList>> earlierTargets{};

    /// This visit made the frame. A command is new since visit n if its changedAt is above n.
    std::uint32_t visit = 0;
    /// This visit last rebuilt the list itself. Until that happens again, only the commands' contents change.
    std::uint32_t builtAt = 0;

    /// This also works for the draw after the last.
    std::size_t firstCommandOf(std::size_t draw) const {
        return draw < draws.size() ? draws[draw].first : commands.size();
    }
    Commands commandsOf(const Draw& draw) const { return Commands(commands).subspan(draw.first, draw.count); }

    /// Tells whether a draw's pixels could change if its commands were batched in another way. They could if it is one
    /// of several passes, or if a merge key has joined different materials.
    bool dependsOnBatching(const Draw& draw) const {
        if (draw.pass > 0 || draw.material->nextPass != nullptr) return true;
        const auto hasAnother = [&](const Command* command) { return command->material != draw.material; };
        return draw.material->mergeKey != noMergeKey && std::ranges::any_of(commandsOf(draw), hasAnother);
    }
};

}  // namespace quadshot
