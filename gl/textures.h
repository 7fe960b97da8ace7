#pragma once

#include <cstdint>
#include <map>

#include "core/draw/texture.h"
#include "gl/functions.h"

namespace quadshot::gl {

/// A target is something to draw to. It always has a stencil: without one llvmpipe takes another path, with other
/// pixels.
struct Target {
    enum class Depth : std::uint8_t { With, Without };

    Target(const Functions& gl, Size extent, Depth buffer = Depth::With);

    Size size;
    Depth depth;
    Object color;
    Object depthStencil;
    Object framebuffer;
};

/// Uploads each bitmap on first use, and keeps it for as long as any scene or the asset store holds it.
class Textures {
public:
    explicit Textures(const Functions& gl) : gl_(gl) {}

    void bind(const Texture& texture);
    /// Gives the storage of a render texture.
    const Target& target(const Texture& texture);

    /// Call it between frames. Render textures are drawn anew in each, so none outlives it.
    void releaseUnused();
    void releaseAll();

    /// If it is set, the pixels of an image are kept only as a texture.
    bool savesMemory = false;

private:
    void releaseExpired();

    const Functions& gl_;
    std::map<std::weak_ptr<const Bitmap>, Object, std::owner_less<>> uploaded_;
    std::map<const Texture*, Target> targets_;
    std::size_t pixelsSinceTrim_ = 0;
};

}  // namespace quadshot::gl
