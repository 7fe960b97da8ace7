#include "gl/textures.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/platform/heap.h"

namespace quadshot::gl {
namespace {

/// Leaves it bound.
Object makeTexture(const Functions& gl, Size size, const Color* pixels) {
    Object texture(gl.GenTextures, gl.DeleteTextures);
    gl.BindTexture(GL_TEXTURE_2D, texture.name());
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return texture;
}

/// Most of an atlas page is empty, and is never made whole in our own memory.
Object upload(const Functions& gl, const Bitmap& bitmap) {
    const Image& top = bitmap.top();
    const Size size{top.size().width, bitmap.height()};
    if (size == top.size()) return makeTexture(gl, size, top.pixels().data());
    Object texture = makeTexture(gl, size, nullptr);
    const auto write = [&](const Image& rows, int y) {
        gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, y, size.width, std::min(rows.size().height, size.height - y), GL_RGBA,
                         GL_UNSIGNED_BYTE, rows.pixels().data());
    };
    write(top, 0);
    constexpr int rowsAtATime = 32;
    const Image empty({size.width, rowsAtATime});
    for (int y = top.size().height; y < size.height; y += rowsAtATime) write(empty, y);
    return texture;
}

}  // namespace

Target::Target(const Functions& gl, Size extent, Depth buffer)
    : size(extent),
      depth(buffer),
      color(makeTexture(gl, extent, nullptr)),
      depthStencil(gl.GenRenderbuffers, gl.DeleteRenderbuffers),
      framebuffer(gl.GenFramebuffers, gl.DeleteFramebuffers) {
    gl.BindRenderbuffer(GL_RENDERBUFFER, depthStencil.name());
    const bool hasDepth = depth == Depth::With;
    gl.RenderbufferStorage(GL_RENDERBUFFER, hasDepth ? GL_DEPTH24_STENCIL8 : GL_STENCIL_INDEX8, size.width,
                           size.height);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color.name(), 0);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, hasDepth ? GL_DEPTH_STENCIL_ATTACHMENT : GL_STENCIL_ATTACHMENT,
                               GL_RENDERBUFFER, depthStencil.name());
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw EnvironmentError(
            fmt::format("the GL driver has no room for a frame of {} x {}", size.width, size.height));
    }
    // A camera need not clear its target, and a sprite may show one that no camera draws into.
    gl.Disable(GL_SCISSOR_TEST);
    gl.DepthMask(GL_TRUE);
    gl.StencilMask(0xFF);
    gl.ClearColor(0, 0, 0, 0);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

const Target& Textures::target(const Texture& texture) {
    return targets_.try_emplace(&texture, gl_, texture.size).first->second;
}

void Textures::bind(const Texture& texture) {
    if (!texture.bitmap) {
        gl_.BindTexture(GL_TEXTURE_2D, target(texture).color.name());
    } else if (const auto known = uploaded_.find(texture.bitmap); known != uploaded_.end()) {
        gl_.BindTexture(GL_TEXTURE_2D, known->second.name());
    } else {
        // A sheet that grows during a scene leaves its earlier bitmaps behind.
        if (texture.origin == Texture::Origin::GlyphSheet) releaseExpired();
        uploaded_[texture.bitmap] = upload(gl_, *texture.bitmap);
        pixelsSinceTrim_ += texture.size.area();
        if (savesMemory && texture.origin == Texture::Origin::Image) texture.bitmap->forget();
    }
    // Two scenes may sample one bitmap differently.
    const GLint filter = texture.filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR;
    const GLint wrap = texture.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
}

void Textures::releaseExpired() {
    std::erase_if(uploaded_, [](const auto& entry) { return entry.first.expired(); });
}

void Textures::releaseAll() {
    uploaded_.clear();
    targets_.clear();
}

void Textures::releaseUnused() {
    releaseExpired();
    targets_.clear();
    // Mesa's aligned blocks seldom fit the gaps that earlier ones left, so the heap would grow with each scene.
    constexpr std::size_t pixelsBetweenTrims = 8'000'000;
    if (pixelsSinceTrim_ < pixelsBetweenTrims) return;
    pixelsSinceTrim_ = 0;
    releaseFreeHeap();
}

}  // namespace quadshot::gl
