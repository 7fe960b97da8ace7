#pragma once

#include "core/base/geometry.h"

namespace quadshot::ui {

/// This says how far in from each edge a notch or a system bar covers the frame.
struct Insets {
    /// `low` has the left and the bottom, and `high` the right and the top.
    Vec2 low{};
    Vec2 high{};

    bool operator==(const Insets&) const = default;
};

}  // namespace quadshot::ui
