#pragma once

#include <functional>

#include "core/draw/draw_list.h"

namespace quadshot {

/// Where a draw's commands land on their target, from their geometry alone. Rows count from the bottom.
class Footprint {
public:
    /// Nothing outside `open` counts.
    Footprint(const View& view, PixelBox open);

    const PixelBox& box() const { return box_; }

    /// In pixels, with overlaps counted twice. Lines have none.
    double area(const Command& command) const;

    /// Calls `callback` with what is left inside the box of each quad, triangle or line.
    void forEachOutline(const Command& command, const std::function<void(std::span<const Vec2>)>& callback) const;

private:
    Mat4 matrixFor(const Command& command) const {
        return command.model != nullptr ? toPixels_ * Mat4(*command.model) : toPixels_;
    }
    std::span<const Vec2> clip(const Mat4& matrix, std::span<const Vertex> corners) const;
    double clippedArea(const Mat4& matrix, std::span<const Vertex> corners) const;

    PixelBox box_;
    Mat4 toPixels_{1};
    Vec2 min_;
    Vec2 max_;
    /// The plane z = 0 is in view and faces the camera, so that it maps to pixels by a scale and a shift.
    bool isFlat_ = false;
    Vec2 flatScale_{};
    Vec2 flatShift_{};
    mutable std::array<Vec2, 16> outline_{};
};

/// Calls `callback` for each draw that puts colour on a target. A stencil clip counts as its bounding box.
void forEachFootprint(const DrawList& list, const std::function<void(const Draw&, const Footprint&)>& callback);

}  // namespace quadshot
