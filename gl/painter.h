#pragma once

#include "core/draw/frame_history.h"
#include "gl/executor.h"

namespace quadshot::gl {

/// Paints a list exactly as it is.
Image paintPlainly(Executor& executor, const DrawList& list);

/// Paints the frames of one scene, in order, filling as little as it can. No short cut changes a pixel.
/// Nothing else may use the executor's saved colour while it lives.
class Painter {
public:
    Painter(Executor& executor, bool takesShortCuts) : executor_(executor), takesShortCuts_(takesShortCuts) {}

    /// A frame that is the same as the last one gives the same object.
    std::shared_ptr<const Image> paint(const DrawList& list);

private:
    void paintCommands(const DrawList& list, std::size_t first, std::size_t end);

    Executor& executor_;
    bool takesShortCuts_;
    FrameHistory history_;
    /// How many commands the executor's saved colour holds.
    std::size_t savedCommands_ = 0;
    std::shared_ptr<const Image> last_;
    DrawList cheaper_;
};

}  // namespace quadshot::gl
