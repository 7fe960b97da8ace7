#include "gl/executor.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/invariant.h"
#include "core/draw/draw_uniforms.h"
#include "core/platform/cpu.h"
#include "core/platform/environment.h"
#include "core/platform/heap.h"
#include "gl/loop_check.h"

namespace quadshot::gl {
namespace {

std::shared_ptr<Context> madeCurrent(std::shared_ptr<Context> context) {
    context->makeCurrent();
    return context;
}

std::string cpuFeaturesInUse() {
    const std::optional<std::string> forced = environmentVariable("GALLIUM_OVERRIDE_CPU_CAPS");
    return forced ? cpuFeatures() + " limited to " + *forced : cpuFeatures();
}

template <typename T>
void stream(const Functions& gl, GLenum buffer, const std::vector<T>& items) {
    gl.BufferData(buffer, static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data(), GL_STREAM_DRAW);
}

GLenum functionOf(Comparison comparison) {
    return GL_NEVER + static_cast<GLenum>(comparison);
}

void maskColor(const Functions& gl, unsigned channels) {
    gl.ColorMask((channels & 1U) != 0, (channels & 2U) != 0, (channels & 4U) != 0, (channels & 8U) != 0);
}

void applyStencilTest(const Functions& gl, const StencilTest& test) {
    const auto operationOf = [](StencilTest::Operation operation) {
        constexpr std::array<GLenum, 8> operations{GL_ZERO, GL_KEEP,   GL_REPLACE,   GL_INCR,
                                                   GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
        return operations.at(static_cast<std::size_t>(operation));
    };
    gl.Enable(GL_STENCIL_TEST);
    gl.StencilMask(test.writeMask);
    gl.StencilFunc(functionOf(test.passes), test.reference, test.readMask);
    gl.StencilOp(operationOf(test.onFail), operationOf(test.onDepthFail), operationOf(test.onPass));
}

/// Depth takes three bytes of each pixel. A small frame always has it, so that one target serves many scenes.
Target::Depth depthFor(const DrawList& list) {
    constexpr std::size_t largeFrame = 4'000'000;
    const auto usesDepth = [](const Draw& draw) { return draw.state.depthTestOf(*draw.material).isOn(); };
    const bool isSpared = list.size.area() > largeFrame && std::ranges::none_of(list.draws, usesDepth);
    return isSpared ? Target::Depth::Without : Target::Depth::With;
}

}  // namespace

Executor::Executor(std::shared_ptr<Context> context) : context_(madeCurrent(std::move(context))), gl_(*context_) {
    gl_.BindBuffer(GL_ARRAY_BUFFER, vertexBuffer_.name());
    gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indexBuffer_.name());
    const auto describe = [&](Attribute attribute, GLint size, GLenum type, std::size_t offset) {
        gl_.EnableVertexAttribArray(attribute);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
        const auto* start = reinterpret_cast<const void*>(offset);
        gl_.VertexAttribPointer(attribute, size, type, type == GL_UNSIGNED_BYTE, sizeof(Vertex), start);
    };
    describe(PositionAttribute, 3, GL_FLOAT, offsetof(Vertex, position));
    describe(ColorAttribute, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, color));
    describe(TexCoordAttribute, 2, GL_FLOAT, offsetof(Vertex, uv));
    gl_.LineWidth(2);
    gl_.Disable(GL_DITHER);
}

std::string Executor::renderer() const {
    const auto text = [&](GLenum name) { return std::string_view(reinterpret_cast<const char*>(gl_.GetString(name))); };
    // What comes before Mesa's version names the API, which changes no pixel.
    const std::string_view version = text(GL_VERSION);
    const std::size_t mesa = version.find("Mesa");
    return fmt::format("{}, {}, {}", text(GL_RENDERER), mesa == std::string_view::npos ? version : version.substr(mesa),
                       cpuFeaturesInUse());
}

void Executor::bindTarget(const Texture* texture) {
    gl_.BindFramebuffer(GL_FRAMEBUFFER,
                        (texture != nullptr ? textures_.target(*texture) : frame_.value()).framebuffer.name());
}

void Executor::clear(const Texture* target, const Clear& clear, const PixelBox& viewport) {
    bindTarget(target);
    turn(GL_SCISSOR_TEST, clear.viewportOnly);
    if (clear.viewportOnly) gl_.Scissor(viewport.x0, viewport.y0, viewport.width(), viewport.height());
    gl_.DepthMask(GL_TRUE);
    gl_.StencilMask(0xFF);
    const Color color = clear.color.value_or(black);
    const Vec4 unit = Vec4(color.r, color.g, color.b, color.a) / 255.F;
    gl_.ClearColor(unit.r, unit.g, unit.b, unit.a);
    gl_.Clear((clear.color ? GL_COLOR_BUFFER_BIT : 0U) | (clear.depth ? GL_DEPTH_BUFFER_BIT : 0U) |
              (clear.stencil ? GL_STENCIL_BUFFER_BIT : 0U));
    // After a clear, Mesa forgets to tell gl_FragCoord that the target has changed. So the next draw binds it anew.
    gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Executor::setRowOrder(bool fromTop) {
    // With MESA_framebuffer_flip_y a framebuffer works as a window does. Other drivers round in their own way anyhow.
    constexpr GLenum flipY = 0x8BBB;
    const std::string_view extensions = reinterpret_cast<const char*>(gl_.GetString(GL_EXTENSIONS));
    if (extensions.find("GL_MESA_framebuffer_flip_y") == std::string_view::npos) return;
    bindTarget(nullptr);
    using SetParameter = void(GL_APIENTRYP)(GLenum, GLenum, GLint);
    reinterpret_cast<SetParameter>(context_->address("glFramebufferParameteri"))(GL_FRAMEBUFFER, flipY,
                                                                                 fromTop ? GL_TRUE : GL_FALSE);
}

void Executor::beginFrame(const DrawList& list) {
    checkShaderLoops(list);
    textures_.savesMemory = false;
    textures_.releaseUnused();
    if (frame_ && frame_->size != list.size) saved_.reset();
    const Target::Depth depth = depthFor(list);
    if (!frame_ || frame_->size != list.size || frame_->depth != depth || frame_->depthStencil.name() == 0)
        frame_.emplace(gl_, list.size, depth);
    setRowOrder(list.roundsFromTop);
    clear(nullptr, {.color = list.clearColor, .depth = true, .stencil = true}, {});
    paintEarlierTargets(list);
}

void Executor::applyState(const View& view, const RenderState& state) {
    bindTarget(view.target);
    gl_.Viewport(view.viewport.x0, view.viewport.y0, view.viewport.width(), view.viewport.height());
    turn(GL_SCISSOR_TEST, state.scissor.has_value());
    if (state.scissor)
        gl_.Scissor(state.scissor->x0, state.scissor->y0, state.scissor->width(), state.scissor->height());

    const Stencil& stencil = state.stencil;
    QUADSHOT_ASSERT(stencil.level < Stencil::bits);
    const GLuint bit = 1U << stencil.level;
    turn(GL_STENCIL_TEST, stencil.mode != Stencil::Mode::Off);
    gl_.StencilMask(stencil.drawsColor() ? 0 : bit);
    if (stencil.drawsColor()) {
        gl_.StencilFunc(GL_EQUAL, 0xFF, 2 * bit - 1);
        gl_.StencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    } else {
        // Every pixel fails, which writes the bit and neither colour nor depth.
        gl_.StencilFunc(GL_NEVER, 0xFF, bit);
        gl_.StencilOp((stencil.mode == Stencil::Mode::Write) != stencil.inverted ? GL_REPLACE : GL_ZERO, GL_KEEP,
                      GL_KEEP);
    }
}

void Executor::bindTextures(const Material& material, const ProgramInputs& inputs) {
    // Unit 0 is for the material's own texture.
    GLint lastUnit = 0;
    for (const ProgramInputs::Sampler& sampler : inputs.samplers) {
        GLint unit = 0;
        if (material.samplers != nullptr && material.samplers->contains(sampler.name)) {
            unit = ++lastUnit;
            gl_.ActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
            textures_.bind(*material.samplers->at(sampler.name));
        }
        gl_.Uniform1iv(sampler.location, 1, &unit);
    }
    gl_.ActiveTexture(GL_TEXTURE0);
    if (material.texture != nullptr) textures_.bind(*material.texture);
}

void Executor::applyBlend(Blend blend, const RasterState& raster) {
    constexpr std::array<GLenum, 5> equations{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    const Blend alpha = raster.alphaBlend.value_or(blend);
    turn(GL_BLEND, blend != noBlend || alpha != noBlend || raster.equation != RasterState::Equation::Add);
    gl_.BlendFuncSeparate(static_cast<GLenum>(blend.source), static_cast<GLenum>(blend.destination),
                          static_cast<GLenum>(alpha.source), static_cast<GLenum>(alpha.destination));
    gl_.BlendEquationSeparate(equations.at(static_cast<std::size_t>(raster.equation)),
                              equations.at(static_cast<std::size_t>(raster.alphaEquation)));
}

const ProgramInputs& Executor::applyMaterial(const Material& material, const RenderState& state,
                                             const EngineUniforms& uniforms) {
    const ProgramInputs& inputs = shaders_.use(material, uniforms);
    bindTextures(material, inputs);
    applyBlend(material.blend, material.raster);
    const DepthTest depth = state.depthTestOf(material);
    turn(GL_DEPTH_TEST, depth.isOn());
    gl_.DepthFunc(functionOf(depth.passes));
    turn(GL_CULL_FACE, state.culledFaceOf(material) != RasterState::Cull::None);
    gl_.CullFace(state.culledFaceOf(material) == RasterState::Cull::Front ? GL_FRONT : GL_BACK);
    gl_.DepthMask(depth.writes);
    return inputs;
}

void Executor::streamDarkColors(Commands commands) {
    darkColors_.clear();
    for (const Command* command : commands) {
        const std::span<const Color> own = command->darkColors();
        QUADSHOT_ASSERT(own.empty() || own.size() == command->vertices.size());
        darkColors_.insert(darkColors_.end(), own.begin(), own.end());
        darkColors_.insert(darkColors_.end(), command->vertices.size() - own.size(), black);
    }
    gl_.BindBuffer(GL_ARRAY_BUFFER, darkColorBuffer_.name());
    stream(gl_, GL_ARRAY_BUFFER, darkColors_);
    gl_.VertexAttribPointer(DarkColorAttribute, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Color), nullptr);
    gl_.BindBuffer(GL_ARRAY_BUFFER, vertexBuffer_.name());
}

void Executor::issue(Commands commands, const ProgramInputs& inputs) {
    vertices_.clear();
    indices_.clear();
    for (const Command* command : commands) {
        // One matrix serves the whole draw.
        QUADSHOT_ASSERT(command->model == commands[0]->model);
        const auto base = static_cast<std::uint32_t>(vertices_.size());
        vertices_.insert(vertices_.end(), command->vertices.begin(), command->vertices.end());
        command->forEachIndex([&](std::uint32_t index) { indices_.push_back(base + index); });
    }
    if (inputs.darkColors) streamDarkColors(commands);
    (inputs.darkColors ? gl_.EnableVertexAttribArray : gl_.DisableVertexAttribArray)(DarkColorAttribute);
    stream(gl_, GL_ARRAY_BUFFER, vertices_);
    stream(gl_, GL_ELEMENT_ARRAY_BUFFER, indices_);
    gl_.DrawElements(commands[0]->kind == CommandKind::Lines ? GL_LINES : GL_TRIANGLES,
                     static_cast<GLsizei>(indices_.size()), GL_UNSIGNED_INT, nullptr);
    ++drawsIssued_;
    // llvmpipe keeps every triangle until it has to fill them, which for a large scene takes tens of megabytes.
    constexpr std::size_t verticesWorthWaitingFor = 16'384;
    if (vertices_.size() >= verticesWorthWaitingFor) gl_.Finish();
}

void Executor::execute(const DrawList& list, std::size_t first, std::size_t end) {
    QUADSHOT_ASSERT(frame_ && frame_->size == list.size);
    const auto clearStep = [&](const View& view, const Clear& what) { clear(view.target, what, view.viewport); };
    forEachStep(list, first, end, clearStep, [&](const Draw& draw) {
        const View& view = list.views[draw.state.view];
        const Commands commands = list.commandsOf(draw);
        Material material = *draw.material;
        if (!material.raster.alphaBlend && view.laysAlphaOver(material))
            material.raster.alphaBlend = premultipliedAlpha;
        // Making a render texture changes GL's state, so the target and the material's textures come first.
        if (view.target != nullptr) textures_.target(*view.target);
        const ProgramInputs& inputs = applyMaterial(material, draw.state, engineUniformsOf(list, draw));
        applyState(view, draw.state);
        if (material.raster.stencil && draw.state.stencil.drawsColor()) applyStencilTest(gl_, *material.raster.stencil);
        maskColor(gl_, material.raster.colorMask);
        issue(commands, inputs);
        // The mask would hold for clears too.
        maskColor(gl_, RasterState::allChannels);
    });
}

Image Executor::finishFrame(const DrawList& list) {
    if (list.overlay != nullptr) {
        const ProgramInputs& inputs = applyMaterial(*list.overlay->material, {}, {});
        applyState({Mat4(1), PixelBox::of(list.size)}, {});
        issue({&list.overlay, 1}, inputs);
    }
    return textures_.savesMemory ? readAndRelease(list) : readFrame(list);
}

Image Executor::readAndRelease(const DrawList& list) {
    // Mesa holds on to what it last drew to, until that work has ended and it draws to something else.
    const auto letMesaFree = [&] {
        gl_.Finish();
        const Target speck(gl_, {1, 1});
        gl_.Finish();
    };
    bindTarget(nullptr);
    gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, 0);
    frame_.value().depthStencil = {};
    saved_.reset();
    textures_.releaseAll();
    letMesaFree();
    releaseFreeHeap();
    Image image = readFrame(list);
    frame_.reset();
    letMesaFree();
    releaseFreeHeap();
    return image;
}

Image Executor::readFrame(const DrawList& list) {
    Image image = Image::unfilled(list.size);
    bindTarget(nullptr);
    gl_.ReadPixels(0, 0, list.size.width, list.size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    if (const GLenum error = gl_.GetError(); error != GL_NO_ERROR) {
        throw EnvironmentError(error == GL_OUT_OF_MEMORY ? "the GL driver ran out of memory"
                                                         : fmt::format("the GL driver reported error {:#x}", error));
    }
    image.flipRows();
    if (list.clearColor.a == 255) {
        image.makeOpaque();
    } else {
        image.unpremultiply();
    }
    return image;
}

void Executor::copyColor(const Target& from, const Target& to) {
    const auto [width, height] = from.size;
    gl_.Disable(GL_SCISSOR_TEST);
    gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer.name());
    gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer.name());
    gl_.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void Executor::saveColor() {
    if (!saved_) saved_.emplace(gl_, frame_.value().size);
    copyColor(frame_.value(), *saved_);
}

void Executor::restoreColor() {
    QUADSHOT_ASSERT(saved_ && frame_);
    copyColor(*saved_, *frame_);
}

}  // namespace quadshot::gl
