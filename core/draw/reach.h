#pragma once

#include <array>
#include <map>

#include "core/draw/render_state.h"

namespace quadshot {

/// The matrix that takes a command's vertices to clip space.
Mat4 clipMatrix(const Command& command, const View& view, const Stencil& stencil);

/// A box around every pixel that a command can touch, and the whole viewport where that cannot be known.
PixelBox pixelsReached(const Command& command, const View& view);

/// Whether blending the command leaves every pixel as it was.
bool isFullyTransparent(const Command& command);

/// Follows a frame's stencil writes in order, to know a box around what each clip lets through.
class ClipTracker {
public:
    explicit ClipTracker(Size frameSize) : frameSize_(frameSize) {}

    /// Call it for each run or draw in turn. Returns a box around the pixels that its commands may change.
    PixelBox enter(const View& view, const RenderState& state, Commands commands);

    /// Whether a stencil reset in this state leaves nothing of the bit's earlier values.
    bool resetsWholeTarget(const View& view, const RenderState& state) const;

private:
    Size frameSize_;
    /// For each target and stencil bit, a box around where the bit is 1.
    std::map<const Texture*, std::array<PixelBox, Stencil::bits>> setBits_;
};

}  // namespace quadshot
