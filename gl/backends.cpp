#include "gl/backends.h"

#include <fmt/core.h>

#include "core/base/diagnostics.h"
#include "core/platform/disk.h"
#include "core/platform/environment.h"
#include "gl/context.h"
#include "gl/executor.h"

namespace quadshot::gl {
namespace {

/// Mesa prints a warning if it cannot make its cache's folder.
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

void prepareMesa(CoreUse cores) {
    setEnvironmentDefault("EGL_LOG_LEVEL", "fatal");
    if (!canWriteShaderCache()) setEnvironmentDefault("MESA_SHADER_CACHE_DISABLE", "true");
    if (cores == CoreUse::Shared) setEnvironmentDefault("LP_NUM_THREADS", "0");
}

using OpenContext = std::unique_ptr<Context> (*)();

BackendEntry entryFor(std::string_view name, OpenContext open, std::string_view packages) {
    const auto start = [=]() -> StartedBackend {
        try {
            return [context = std::shared_ptr<Context>(open())] { return std::make_unique<Executor>(context); };
        } catch (const EnvironmentError& error) {
            throw EnvironmentError(fmt::format("{}: {} (install {})", name, error.what(), packages));
        }
    };
    return {.name = name, .prepareProcess = prepareMesa, .start = start};
}

}  // namespace

std::vector<BackendEntry> backends() {
    BackendEntry gpu = entryFor("gpu", openGpuContext, "your GPU's EGL driver");
    // Its pixels depend on the card, so it has to be asked for.
    gpu.isAutomatic = false;
    return {entryFor("egl", openSoftwareEglContext, "libegl1, libegl-mesa0 and libgl1-mesa-dri"),
            entryFor("osmesa", openOsMesaContext, "libosmesa6"), gpu};
}

}  // namespace quadshot::gl
