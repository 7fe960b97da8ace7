#pragma once

#include <optional>

#include "core/draw/command.h"

namespace quadshot {

/// A view says what a camera or a render texture draws to, and how world space maps onto it.
struct View {
    Mat4 viewProjection{1};
    PixelBox viewport;
    /// The target is null for the frame.
    const Texture* target = nullptr;
    std::uint32_t cameraFlags = everyCamera;
    /// This is the camera or the render texture. It is noNode for the default camera.
    NodeId node = noNode;
    /// Creator 3's effects can read the two factors of `viewProjection`.
    Mat4 worldToCamera{1};
    Mat4 projection{1};

    bool sees(const Command& command) const { return (command.cameraMask & cameraFlags) != 0; }
    bool hasCameraTarget() const { return target != nullptr && target->origin == Texture::Origin::CameraTarget; }
    /// In a camera's target, Creator 3's effects lay their alpha over that which is there, whatever the colour's
    /// factors.
    bool laysAlphaOver(const Material& material) const { return hasCameraTarget() && material.blend != noBlend; }
    /// WebGL refuses a draw call that reads the texture that it draws into. The engine counts it all the same.
    bool refuses(const Material& material) const {
        bool readsTarget = false;
        if (hasCameraTarget()) material.forEachTexture([&](const Texture& read) { readsTarget |= &read == target; });
        return readsTarget;
    }
    bool operator==(const View&) const = default;
};

/// The clip at nesting depth `level` owns that stencil bit.
struct Stencil {
    static constexpr std::size_t bits = 8;

    enum class Mode : std::uint8_t {
        Off,
        /// Sets the bit to 0 (1 if inverted). The vertices are in clip space.
        Reset,
        /// Sets the bit to 1 (0 if inverted).
        Write,
        /// Passes where bits 0 to `level` are all 1.
        Test,
    };

    Mode mode = Mode::Off;
    std::uint8_t level = 0;
    bool inverted = false;
    /// Below 1, a Write counts only the pixels whose alpha is above it.
    float alphaThreshold = 1;

    bool drawsColor() const { return mode == Mode::Off || mode == Mode::Test; }
    bool operator==(const Stencil&) const = default;
};

/// This is all the state that is not in a material. Boxes count rows from the bottom.
struct RenderState {
    /// This is an index into the plan's views.
    std::uint32_t view = 0;
    std::optional<PixelBox> scissor{};
    Stencil stencil{};
    /// A mesh has come before in the same lane. Cocos2d-x's Pass::unbind leaves the depth test on and face culling off.
    bool followsMesh = false;

    Depth depthOf(const Material& material) const {
        return followsMesh && material.depth == Depth::Ignore && stencil.drawsColor() ? Depth::Test : material.depth;
    }
    DepthTest depthTestOf(const Material& material) const {
        const Depth depth = depthOf(material);
        return depth == Depth::Ignore ? material.raster.depth
                                      : DepthTest{Comparison::Less, depth == Depth::TestAndWrite};
    }
    RasterState::Cull culledFaceOf(const Material& material) const {
        return followsMesh ? material.raster.cull : material.culledFace();
    }

    bool operator==(const RenderState&) const = default;
};

/// Clears a view's target.
struct Clear {
    std::optional<Color> color{};
    bool depth = false;
    bool stencil = false;
    bool viewportOnly = false;

    bool any() const { return color || depth || stencil; }
    bool operator==(const Clear&) const = default;
};

}  // namespace quadshot
