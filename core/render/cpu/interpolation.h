#pragma once

#include <optional>

#include "core/render/cpu/clipping.h"
#include "core/render/cpu/display_list.h"

namespace quadshot::cpu {

/// This is a vertex after the division by w.
struct WindowVertex {
    /// The position is in pixels from the target's bottom left corner, with the depth from 0 to 1.
    Vec3 position{};
    float inverseW = 1;
    const ClipVertex* source = nullptr;
    /// This is in pixels from the top edge, as a window rounds it. It is only for a target that rounds from its top.
    float fromTop = 0;
};

/// Rounds term for term as Mesa's llvmpipe does (lp_state_setup.c), since the last bit decides which texel is the
/// nearest where a pixel's centre falls between two, and which of two faces in one plane is in front.
Varyings varyingsOf(const WindowVertex& a, const WindowVertex& b, const WindowVertex& c);
/// Does the same for a window, whose rows Mesa counts down from `topRow`.
Varyings varyingsFromTop(std::array<WindowVertex, 3> triangle, int topRow);

/// These are the same over a whole triangle or line.
struct FlatInputs {
    /// These are the varyings of its last vertex.
    std::span<const float> varyings;
    bool isFrontFacing = true;
};

/// Adds a gradient for each input of a user's fragment stage. The origin of a flat one holds its bits.
void addInputGradients(std::span<const interpreter::Input> inputs, std::array<WindowVertex, 3> triangle,
                       const Varyings& varyings, const FlatInputs& flat, std::vector<Gradient>& gradients);

/// This is a point of a primitive that has no perspective.
struct MappedPoint {
    Vec2 window;
    Vec2 uv;
};

/// Gives the mapping through the first three points. It gives nothing if a fourth is off it, or if Shading::Mapped
/// cannot sample the texture in this way.
std::optional<TexelMapping> mappingOf(std::span<const MappedPoint> points, const TextureView& texture,
                                      const PixelBox& box);

}  // namespace quadshot::cpu
