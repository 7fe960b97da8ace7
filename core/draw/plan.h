#pragma once

#include <vector>

#include "core/draw/draw_list.h"
#include "core/draw/render_queue.h"

namespace quadshot {

/// Commands that the engine gathers between two flushes.
struct Run {
    RenderState state;
    /// Done before the commands.
    Clear clear{};
    /// What flushed before it, and the node that asked, if any did.
    Reasons flushedBy{};
    NodeId flushNode = noNode;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// If set, the run is one draw call with this material and this pass, which nothing may join or leave.
    const Material* fixedMaterial = nullptr;
    std::uint32_t fixedPass = 0;
};

/// A frame's commands in the order in which they run, with all state changes resolved. Not yet batched.
struct Plan {
    Size frameSize;
    std::vector<View> views;
    std::vector<const Command*> commands;
    std::vector<Run> runs;

    Commands commandsOf(const Run& run) const { return Commands(commands).subspan(run.first, run.count); }
    /// A list's commands from `first` up to but not including `end`, with the clears that come before each.
    /// An `end` past the last command also takes the clears after it. Draws that depend on batching become fixed runs.
    static Plan ofPart(const DrawList& list, std::size_t first, std::size_t end);
    static Plan of(const DrawList& list) { return ofPart(list, 0, list.commands.size() + 1); }

    /// Keeps the storage.
    void restart(Size size);
    /// Appends what one camera queued. The queue is sorted.
    void append(const View& view, const Clear& clear, const RenderQueue& queue);
};

}  // namespace quadshot
