#pragma once

#include <optional>

#include "core/draw/draw_list.h"

namespace quadshot {

/// Tells how much of a scene's frame is as it was in the one painted before.
class FrameHistory {
public:
    struct FrameDiff {
        bool isSame = false;
        /// This many commands from the start are unchanged, and leave nothing behind but the frame's colour.
        std::size_t backdrop = 0;
    };

    FrameDiff compareAndKeep(const DrawList& list);

private:
    /// Its commands may be gone: they are compared by address and never read.
    std::optional<DrawList> before_;
};

}  // namespace quadshot
