#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace quadshot::gl {

/// An offscreen GL context with no framebuffer of its own worth drawing to.
class Context {
public:
    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context() = default;

    /// As --backend spells it.
    virtual std::string_view backend() const = 0;
    /// For the calling thread, which need not be the one that opened it.
    virtual void makeCurrent() = 0;
    virtual void* address(const char* function) const = 0;
};

/// Sets what Mesa reads from the environment. Call it before any other thread starts.
/// `alone`: this process has the cores to itself, so raster threads pay.
void prepareEnvironment(bool alone);

/// "auto", "egl", "osmesa" or "gpu". An EnvironmentError says what was tried and what to install.
std::unique_ptr<Context> openContext(std::string_view backend);

std::unique_ptr<Context> openEglContext(bool hardware);
std::unique_ptr<Context> openOsMesaContext();

}  // namespace quadshot::gl
