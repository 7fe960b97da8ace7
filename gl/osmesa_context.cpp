#include "core/platform/shared_library.h"
#include "gl/context.h"
#include "gl/functions.h"

namespace quadshot::gl {
namespace {

/// Its four functions are declared here, as recent Mesa ships no header and the old one clashes with GLES's.
class OsMesaContext : public Context {
public:
    OsMesaContext()
        : context_(library_.find<void* (*)(GLenum, void*)>("OSMesaCreateContext")(GL_RGBA, nullptr),
                   library_.find<void (*)(void*)>("OSMesaDestroyContext")) {
        if (!context_) throw EnvironmentError("the driver made no context");
    }

    void makeCurrent() override {
        const auto bind = library_.find<GLboolean (*)(void*, void*, GLenum, GLsizei, GLsizei)>("OSMesaMakeCurrent");
        if (bind(context_.get(), &onlyPixel_, GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE)
            throw EnvironmentError("osmesa: the context cannot be made current");
    }

    void* address(const char* function) const override {
        return library_.find<void* (*)(const char*)>("OSMesaGetProcAddress")(function);
    }

private:
    SharedLibrary library_{"libOSMesa.so.8"};
    /// OSMesa wants a buffer, but all drawing goes to framebuffer objects.
    GLuint onlyPixel_ = 0;
    std::unique_ptr<void, void (*)(void*)> context_;
};

}  // namespace

std::unique_ptr<Context> openOsMesaContext() {
    return std::make_unique<OsMesaContext>();
}

}  // namespace quadshot::gl
