#pragma once

#include <functional>
#include <string>
#include <utility>

#define GL_GLES_PROTOTYPES 0
#include <GLES3/gl3.h>

#include "core/base/diagnostics.h"
#include "gl/context.h"

namespace quadshot::gl {

/// The GL functions in use, from the context's own loader.
class Functions {
    template <typename Function>
    Function load(const char* name) const {
        void* address = context_.address(name);
        if (address == nullptr) throw EnvironmentError(std::string("the GL driver lacks ") + name);
        return reinterpret_cast<Function>(address);
    }

    const Context& context_;

public:
    explicit Functions(const Context& context) : context_(context) {}

#define QUADSHOT_GL(Type, name) Type name = load<Type>("gl" #name)
    QUADSHOT_GL(PFNGLATTACHSHADERPROC, AttachShader);
    QUADSHOT_GL(PFNGLBINDATTRIBLOCATIONPROC, BindAttribLocation);
    QUADSHOT_GL(PFNGLBINDBUFFERPROC, BindBuffer);
    QUADSHOT_GL(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer);
    QUADSHOT_GL(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer);
    QUADSHOT_GL(PFNGLBINDTEXTUREPROC, BindTexture);
    QUADSHOT_GL(PFNGLBLENDFUNCPROC, BlendFunc);
    QUADSHOT_GL(PFNGLBLITFRAMEBUFFERPROC, BlitFramebuffer);
    QUADSHOT_GL(PFNGLBUFFERDATAPROC, BufferData);
    QUADSHOT_GL(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus);
    QUADSHOT_GL(PFNGLCLEARPROC, Clear);
    QUADSHOT_GL(PFNGLCLEARCOLORPROC, ClearColor);
    QUADSHOT_GL(PFNGLCOMPILESHADERPROC, CompileShader);
    QUADSHOT_GL(PFNGLCREATEPROGRAMPROC, CreateProgram);
    QUADSHOT_GL(PFNGLCREATESHADERPROC, CreateShader);
    QUADSHOT_GL(PFNGLDELETEBUFFERSPROC, DeleteBuffers);
    QUADSHOT_GL(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers);
    QUADSHOT_GL(PFNGLDELETEPROGRAMPROC, DeleteProgram);
    QUADSHOT_GL(PFNGLDELETERENDERBUFFERSPROC, DeleteRenderbuffers);
    QUADSHOT_GL(PFNGLDELETESHADERPROC, DeleteShader);
    QUADSHOT_GL(PFNGLDELETETEXTURESPROC, DeleteTextures);
    QUADSHOT_GL(PFNGLDEPTHMASKPROC, DepthMask);
    QUADSHOT_GL(PFNGLDISABLEPROC, Disable);
    QUADSHOT_GL(PFNGLDRAWELEMENTSPROC, DrawElements);
    QUADSHOT_GL(PFNGLENABLEPROC, Enable);
    QUADSHOT_GL(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray);
    QUADSHOT_GL(PFNGLFINISHPROC, Finish);
    QUADSHOT_GL(PFNGLFRAMEBUFFERRENDERBUFFERPROC, FramebufferRenderbuffer);
    QUADSHOT_GL(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D);
    QUADSHOT_GL(PFNGLGENBUFFERSPROC, GenBuffers);
    QUADSHOT_GL(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers);
    QUADSHOT_GL(PFNGLGENRENDERBUFFERSPROC, GenRenderbuffers);
    QUADSHOT_GL(PFNGLGENTEXTURESPROC, GenTextures);
    QUADSHOT_GL(PFNGLGETACTIVEUNIFORMPROC, GetActiveUniform);
    QUADSHOT_GL(PFNGLGETERRORPROC, GetError);
    QUADSHOT_GL(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog);
    QUADSHOT_GL(PFNGLGETPROGRAMIVPROC, GetProgramiv);
    QUADSHOT_GL(PFNGLGETSHADERINFOLOGPROC, GetShaderInfoLog);
    QUADSHOT_GL(PFNGLGETSHADERIVPROC, GetShaderiv);
    QUADSHOT_GL(PFNGLGETSTRINGPROC, GetString);
    QUADSHOT_GL(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation);
    QUADSHOT_GL(PFNGLLINEWIDTHPROC, LineWidth);
    QUADSHOT_GL(PFNGLLINKPROGRAMPROC, LinkProgram);
    QUADSHOT_GL(PFNGLREADPIXELSPROC, ReadPixels);
    QUADSHOT_GL(PFNGLRENDERBUFFERSTORAGEPROC, RenderbufferStorage);
    QUADSHOT_GL(PFNGLSCISSORPROC, Scissor);
    QUADSHOT_GL(PFNGLSHADERSOURCEPROC, ShaderSource);
    QUADSHOT_GL(PFNGLSTENCILFUNCPROC, StencilFunc);
    QUADSHOT_GL(PFNGLSTENCILMASKPROC, StencilMask);
    QUADSHOT_GL(PFNGLSTENCILOPPROC, StencilOp);
    QUADSHOT_GL(PFNGLTEXIMAGE2DPROC, TexImage2D);
    QUADSHOT_GL(PFNGLTEXPARAMETERIPROC, TexParameteri);
    QUADSHOT_GL(PFNGLUNIFORM1FVPROC, Uniform1fv);
    QUADSHOT_GL(PFNGLUNIFORM1IVPROC, Uniform1iv);
    QUADSHOT_GL(PFNGLUNIFORM2FVPROC, Uniform2fv);
    QUADSHOT_GL(PFNGLUNIFORM2IVPROC, Uniform2iv);
    QUADSHOT_GL(PFNGLUNIFORM3FVPROC, Uniform3fv);
    QUADSHOT_GL(PFNGLUNIFORM3IVPROC, Uniform3iv);
    QUADSHOT_GL(PFNGLUNIFORM4FVPROC, Uniform4fv);
    QUADSHOT_GL(PFNGLUNIFORM4IVPROC, Uniform4iv);
    QUADSHOT_GL(PFNGLUNIFORMMATRIX2FVPROC, UniformMatrix2fv);
    QUADSHOT_GL(PFNGLUNIFORMMATRIX3FVPROC, UniformMatrix3fv);
    QUADSHOT_GL(PFNGLUNIFORMMATRIX4FVPROC, UniformMatrix4fv);
    QUADSHOT_GL(PFNGLUSEPROGRAMPROC, UseProgram);
    QUADSHOT_GL(PFNGLVERTEXATTRIBPOINTERPROC, VertexAttribPointer);
    QUADSHOT_GL(PFNGLVIEWPORTPROC, Viewport);
#undef QUADSHOT_GL
};

/// Owns the name of a GL object.
class Object {
public:
    Object() = default;
    Object(GLuint name, std::function<void(GLuint)> destroy) : name_(name), destroy_(std::move(destroy)) {}
    /// From a pair such as GenTextures and DeleteTextures.
    Object(PFNGLGENTEXTURESPROC generate, PFNGLDELETETEXTURESPROC destroy)
        : destroy_([destroy](GLuint name) { destroy(1, &name); }) {
        generate(1, &name_);
    }
    Object(Object&& other) noexcept { *this = std::move(other); }
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) destroy_(name_);
    }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
    std::function<void(GLuint)> destroy_;
};

}  // namespace quadshot::gl
