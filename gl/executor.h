#pragma once

#include <optional>

#include "core/render/backend.h"
#include "gl/shaders.h"
#include "gl/textures.h"

namespace quadshot::gl {

/// This Backend makes GL calls. Only one may be in use on a thread.
class Executor final : public Backend {
public:
    explicit Executor(std::shared_ptr<Context> context);

    std::string renderer() const override;
    bool gainsFromFewerDraws() const override { return true; }
    void beginFrame(const DrawList& list) override;
    void execute(const DrawList& list, std::size_t first, std::size_t end) override;
    Image finishFrame(const DrawList& list) override;
    void saveColor() override;
    void restoreColor() override;
    void saveMemory() override { textures_.savesMemory = true; }
    std::size_t drawsIssued() const override { return drawsIssued_; }

private:
    void bindTarget(const Texture* texture);
    void clear(const Texture* target, const Clear& clear, const PixelBox& viewport);
    void applyState(const View& view, const RenderState& state);
    void bindTextures(const Material& material, const ProgramInputs& inputs);
    void applyBlend(Blend blend, const RasterState& raster);
    const ProgramInputs& applyMaterial(const Material& material, const RenderState& state,
                                       const EngineUniforms& uniforms);
    void setRowOrder(bool fromTop);
    void streamDarkColors(Commands commands);
    void issue(Commands commands, const ProgramInputs& inputs);
    Image readFrame(const DrawList& list);
    Image readAndRelease(const DrawList& list);
    void copyColor(const Target& from, const Target& to);
    void turn(GLenum capability, bool on) const { (on ? gl_.Enable : gl_.Disable)(capability); }

    std::shared_ptr<Context> context_;
    Functions gl_;
    Shaders shaders_{gl_};
    Textures textures_{gl_};
    Object vertexBuffer_{gl_.GenBuffers, gl_.DeleteBuffers};
    Object darkColorBuffer_{gl_.GenBuffers, gl_.DeleteBuffers};
    Object indexBuffer_{gl_.GenBuffers, gl_.DeleteBuffers};
    std::optional<Target> frame_;
    std::optional<Target> saved_;
    std::vector<Vertex> vertices_;
    std::vector<Color> darkColors_;
    std::vector<std::uint32_t> indices_;
    std::size_t drawsIssued_ = 0;
};

}  // namespace quadshot::gl
