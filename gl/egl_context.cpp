#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include "core/base/diagnostics.h"
#include "core/platform/shared_library.h"
#include "gl/context.h"

namespace quadshot::gl {
namespace {

enum class Device : std::uint8_t { Software, Hardware };

class EglContext : public Context {
public:
    explicit EglContext(Device device) : hardware_(device == Device::Hardware) {
        display_ = extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(EGL_PLATFORM_DEVICE_EXT,
                                                                                          findDevice(), nullptr);
        require(library_.find<PFNEGLINITIALIZEPROC>("eglInitialize")(display_, nullptr, nullptr) == EGL_TRUE,
                "the driver did not start");
        // Some builds of Mesa leave GLES out. Desktop GL compiles the same shaders, as it does under OSMesa.
        context_ = create(EGL_OPENGL_ES_API);
        if (context_ == EGL_NO_CONTEXT) context_ = create(EGL_OPENGL_API);
        require(context_ != EGL_NO_CONTEXT, "the driver made no GLES 3 or GL 3 context");
    }

    /// The display stays: it is one for the process, and another context may be using it.
    ~EglContext() override {
        makeCurrent_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        destroyContext_(display_, context_);
    }

    void makeCurrent() override {
        require(makeCurrent_(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE,
                "the context cannot be used without a surface");
    }
    void* address(const char* function) const override { return reinterpret_cast<void*>(getProcAddress_(function)); }

private:
    EGLContext create(EGLenum api) const {
        constexpr std::array<EGLint, 3> version3{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
        library_.find<PFNEGLBINDAPIPROC>("eglBindAPI")(api);
        return library_.find<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                                                          version3.data());
    }

    void require(bool worked, const char* problem) const {
        if (!worked)
            throw EnvironmentError(
                fmt::format("{}, EGL error {:#x}", problem, library_.find<PFNEGLGETERRORPROC>("eglGetError")()));
    }

    template <typename Function>
    Function extension(const char* name) const {
        const auto function = reinterpret_cast<Function>(getProcAddress_(name));
        if (function == nullptr) throw EnvironmentError("libEGL has no driver that can list devices");
        return function;
    }

    /// The surfaceless platform would take a GPU if there is one, so the device is chosen by name.
    EGLDeviceEXT findDevice() const {
        std::array<EGLDeviceEXT, 64> devices{};
        EGLint count = 0;
        extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(devices.size(), devices.data(), &count);
        for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
            const char* extensions =
                extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, EGL_EXTENSIONS);
            const bool isSoftware =
                extensions != nullptr &&
                std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
            if (isSoftware != hardware_) return device;
        }
        throw EnvironmentError(hardware_ ? "there is no hardware device" : "there is no software device");
    }

    bool hardware_;
    SharedLibrary library_{"libEGL.so.1"};
    PFNEGLGETPROCADDRESSPROC getProcAddress_ = library_.find<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress");
    PFNEGLMAKECURRENTPROC makeCurrent_ = library_.find<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    PFNEGLDESTROYCONTEXTPROC destroyContext_ = library_.find<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext");
    EGLDisplay display_ = EGL_NO_DISPLAY;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

std::unique_ptr<Context> openSoftwareEglContext() {
    return std::make_unique<EglContext>(Device::Software);
}

std::unique_ptr<Context> openGpuContext() {
    return std::make_unique<EglContext>(Device::Hardware);
}

}  // namespace quadshot::gl
