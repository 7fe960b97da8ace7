#include "gl/context.h"

#include "core/base/diagnostics.h"
#include "core/platform/disk.h"
#include "core/platform/environment.h"

namespace quadshot::gl {
namespace {

/// Mesa prints a complaint if it cannot make its cache's folder.
bool canWriteShaderCache() {
    for (const char* name : {"MESA_SHADER_CACHE_DIR", "XDG_CACHE_HOME", "HOME"}) {
        const std::optional<std::string> value = environmentVariable(name);
        if (!value) continue;
        const Path cache = Path(*value) / ".cache";
        const bool hasCache = name == std::string_view("HOME") && Disk().exists(cache);
        return isWritable(hasCache ? cache : Path(*value));
    }
    return false;
}

std::unique_ptr<Context> openNamedContext(std::string_view backend) {
    try {
        return backend == "osmesa" ? openOsMesaContext() : openEglContext(backend == "gpu");
    } catch (const EnvironmentError& error) {
        const char* remedy = backend == "osmesa" ? "libosmesa6"
                             : backend == "gpu"  ? "your GPU's EGL driver"
                                                 : "libegl1, libegl-mesa0 and libgl1-mesa-dri";
        throw EnvironmentError(std::string(backend) + ": " + error.what() + " (install " + remedy + ")");
    }
}

}  // namespace

void prepareEnvironment(bool alone) {
    setEnvironmentDefault("EGL_LOG_LEVEL", "fatal");
    if (!canWriteShaderCache()) setEnvironmentDefault("MESA_SHADER_CACHE_DISABLE", "true");
    if (!alone) setEnvironmentDefault("LP_NUM_THREADS", "0");
}

std::unique_ptr<Context> openContext(std::string_view backend) {
    if (backend != "auto") return openNamedContext(backend);
    std::string tried;
    for (const char* next : {"egl", "osmesa"}) {
        try {
            return openNamedContext(next);
        } catch (const EnvironmentError& error) {
            tried += std::string("; ") + error.what();
        }
    }
    throw EnvironmentError("no GL back end works" + tried);
}

}  // namespace quadshot::gl
