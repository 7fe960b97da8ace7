#pragma once

#include "core/import/creator2/saved_tree.h"

namespace quadshot::creator {

/// How a scene's design size is fitted to a frame.
struct Screen {
    Screen(const Design& design, std::optional<Size> size, const SourceLocation& location);

    Size frame;
    /// The area that Widgets align to, in the scene's units.
    Vec2 area{};
    /// What a camera shows of it, and the fraction of the frame that this takes.
    Vec2 shown{};
    Rect viewport{0, 0, 1, 1};
};

/// The scene's cameras as Camera nodes in world space. A Canvas that has none adds one.
Json::Array writeCameras(SavedTree& tree, const SavedNode* canvas, const Screen& screen);

}  // namespace quadshot::creator
