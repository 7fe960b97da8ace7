#pragma once

#include <optional>

#include "core/draw/draw_list.h"
#include "gl/shaders.h"
#include "gl/textures.h"

namespace quadshot::gl {

/// Turns draw lists into GL calls, one draw for one draw. Only one may be in use on a thread.
class Executor {
public:
    explicit Executor(std::unique_ptr<Context> context);

    /// The driver, and the CPU features that change llvmpipe's pixels. Goldens record it.
    std::string renderer() const;
    std::string_view backend() const { return context_->backend(); }

    /// Clears the frame to the list's colour.
    void beginFrame(const DrawList& list);
    /// Draws from `first` up to but not including `end`, with the clears before each and those after the last.
    void execute(const DrawList& list, std::size_t first, std::size_t end);
    void execute(const DrawList& list) { execute(list, 0, list.draws.size()); }
    /// Draws the overlay, if there is one, and returns the frame with straight alpha.
    Image finishFrame(const DrawList& list);

    /// Keeps the frame's colour so far, and brings it back.
    void saveColor();
    void restoreColor();

    std::size_t drawsIssued() const { return drawsIssued_; }

private:
    void bindTarget(const Texture* texture);
    void clear(const Texture* target, const Clear& clear);
    void applyState(const View& view, const RenderState& state);
    void applyMaterial(const Material& material, const EngineUniforms& uniforms);
    void issue(Commands commands);
    void copyColor(const Target& from, const Target& to);
    void turn(GLenum capability, bool on) const { (on ? gl_.Enable : gl_.Disable)(capability); }

    std::unique_ptr<Context> context_;
    Functions gl_;
    Shaders shaders_{gl_};
    Textures textures_{gl_};
    Object vertexBuffer_{gl_.GenBuffers, gl_.DeleteBuffers};
    Object indexBuffer_{gl_.GenBuffers, gl_.DeleteBuffers};
    std::optional<Target> frame_;
    std::optional<Target> saved_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::size_t drawsIssued_ = 0;
};

}  // namespace quadshot::gl
