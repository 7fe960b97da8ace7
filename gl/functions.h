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

#define QUADSHOT_GL_FUNCTION(Type, name) Type name = load<Type>("gl" #name)
    QUADSHOT_GL_FUNCTION(PFNGLACTIVETEXTUREPROC, ActiveTexture);
    QUADSHOT_GL_FUNCTION(PFNGLATTACHSHADERPROC, AttachShader);
    QUADSHOT_GL_FUNCTION(PFNGLBINDATTRIBLOCATIONPROC, BindAttribLocation);
    QUADSHOT_GL_FUNCTION(PFNGLBINDBUFFERPROC, BindBuffer);
    QUADSHOT_GL_FUNCTION(PFNGLBINDFRAMEBUFFERPROC, BindFramebuffer);
    QUADSHOT_GL_FUNCTION(PFNGLBINDRENDERBUFFERPROC, BindRenderbuffer);
    QUADSHOT_GL_FUNCTION(PFNGLBINDTEXTUREPROC, BindTexture);
    QUADSHOT_GL_FUNCTION(PFNGLBLENDFUNCPROC, BlendFunc);
    QUADSHOT_GL_FUNCTION(PFNGLBLITFRAMEBUFFERPROC, BlitFramebuffer);
    QUADSHOT_GL_FUNCTION(PFNGLBUFFERDATAPROC, BufferData);
    QUADSHOT_GL_FUNCTION(PFNGLCHECKFRAMEBUFFERSTATUSPROC, CheckFramebufferStatus);
    QUADSHOT_GL_FUNCTION(PFNGLCLEARPROC, Clear);
    QUADSHOT_GL_FUNCTION(PFNGLCLEARCOLORPROC, ClearColor);
    QUADSHOT_GL_FUNCTION(PFNGLCOMPILESHADERPROC, CompileShader);
    QUADSHOT_GL_FUNCTION(PFNGLCREATEPROGRAMPROC, CreateProgram);
    QUADSHOT_GL_FUNCTION(PFNGLCREATESHADERPROC, CreateShader);
    QUADSHOT_GL_FUNCTION(PFNGLDELETEBUFFERSPROC, DeleteBuffers);
    QUADSHOT_GL_FUNCTION(PFNGLDELETEFRAMEBUFFERSPROC, DeleteFramebuffers);
    QUADSHOT_GL_FUNCTION(PFNGLDELETEPROGRAMPROC, DeleteProgram);
    QUADSHOT_GL_FUNCTION(PFNGLDELETERENDERBUFFERSPROC, DeleteRenderbuffers);
    QUADSHOT_GL_FUNCTION(PFNGLDELETESHADERPROC, DeleteShader);
    QUADSHOT_GL_FUNCTION(PFNGLDELETETEXTURESPROC, DeleteTextures);
    QUADSHOT_GL_FUNCTION(PFNGLDEPTHMASKPROC, DepthMask);
    QUADSHOT_GL_FUNCTION(PFNGLDISABLEPROC, Disable);
    QUADSHOT_GL_FUNCTION(PFNGLDISABLEVERTEXATTRIBARRAYPROC, DisableVertexAttribArray);
    QUADSHOT_GL_FUNCTION(PFNGLDRAWELEMENTSPROC, DrawElements);
    QUADSHOT_GL_FUNCTION(PFNGLENABLEPROC, Enable);
    QUADSHOT_GL_FUNCTION(PFNGLENABLEVERTEXATTRIBARRAYPROC, EnableVertexAttribArray);
    QUADSHOT_GL_FUNCTION(PFNGLFINISHPROC, Finish);
    QUADSHOT_GL_FUNCTION(PFNGLFRAMEBUFFERRENDERBUFFERPROC, FramebufferRenderbuffer);
    QUADSHOT_GL_FUNCTION(PFNGLFRAMEBUFFERTEXTURE2DPROC, FramebufferTexture2D);
    QUADSHOT_GL_FUNCTION(PFNGLGENBUFFERSPROC, GenBuffers);
    QUADSHOT_GL_FUNCTION(PFNGLGENFRAMEBUFFERSPROC, GenFramebuffers);
    QUADSHOT_GL_FUNCTION(PFNGLGENRENDERBUFFERSPROC, GenRenderbuffers);
    QUADSHOT_GL_FUNCTION(PFNGLGENTEXTURESPROC, GenTextures);
    QUADSHOT_GL_FUNCTION(PFNGLGETACTIVEUNIFORMPROC, GetActiveUniform);
    QUADSHOT_GL_FUNCTION(PFNGLGETATTRIBLOCATIONPROC, GetAttribLocation);
    QUADSHOT_GL_FUNCTION(PFNGLGETERRORPROC, GetError);
    QUADSHOT_GL_FUNCTION(PFNGLGETPROGRAMINFOLOGPROC, GetProgramInfoLog);
    QUADSHOT_GL_FUNCTION(PFNGLGETPROGRAMIVPROC, GetProgramiv);
    QUADSHOT_GL_FUNCTION(PFNGLGETSHADERINFOLOGPROC, GetShaderInfoLog);
    QUADSHOT_GL_FUNCTION(PFNGLGETSHADERIVPROC, GetShaderiv);
    QUADSHOT_GL_FUNCTION(PFNGLGETSTRINGPROC, GetString);
    QUADSHOT_GL_FUNCTION(PFNGLGETUNIFORMLOCATIONPROC, GetUniformLocation);
    QUADSHOT_GL_FUNCTION(PFNGLLINEWIDTHPROC, LineWidth);
    QUADSHOT_GL_FUNCTION(PFNGLLINKPROGRAMPROC, LinkProgram);
    QUADSHOT_GL_FUNCTION(PFNGLREADPIXELSPROC, ReadPixels);
    QUADSHOT_GL_FUNCTION(PFNGLRENDERBUFFERSTORAGEPROC, RenderbufferStorage);
    QUADSHOT_GL_FUNCTION(PFNGLSCISSORPROC, Scissor);
    QUADSHOT_GL_FUNCTION(PFNGLSHADERSOURCEPROC, ShaderSource);
    QUADSHOT_GL_FUNCTION(PFNGLSTENCILFUNCPROC, StencilFunc);
    QUADSHOT_GL_FUNCTION(PFNGLSTENCILMASKPROC, StencilMask);
    QUADSHOT_GL_FUNCTION(PFNGLSTENCILOPPROC, StencilOp);
    QUADSHOT_GL_FUNCTION(PFNGLTEXIMAGE2DPROC, TexImage2D);
    QUADSHOT_GL_FUNCTION(PFNGLTEXPARAMETERIPROC, TexParameteri);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM1FVPROC, Uniform1fv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM1IVPROC, Uniform1iv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM2FVPROC, Uniform2fv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM2IVPROC, Uniform2iv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM3FVPROC, Uniform3fv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM3IVPROC, Uniform3iv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM4FVPROC, Uniform4fv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORM4IVPROC, Uniform4iv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORMMATRIX2FVPROC, UniformMatrix2fv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORMMATRIX3FVPROC, UniformMatrix3fv);
    QUADSHOT_GL_FUNCTION(PFNGLUNIFORMMATRIX4FVPROC, UniformMatrix4fv);
    QUADSHOT_GL_FUNCTION(PFNGLUSEPROGRAMPROC, UseProgram);
    QUADSHOT_GL_FUNCTION(PFNGLVERTEXATTRIBPOINTERPROC, VertexAttribPointer);
    QUADSHOT_GL_FUNCTION(PFNGLVIEWPORTPROC, Viewport);
#undef QUADSHOT_GL_FUNCTION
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
