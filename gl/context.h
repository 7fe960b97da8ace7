#pragma once

#include <memory>

namespace quadshot::gl {

/// An offscreen GL context with no framebuffer of its own worth drawing to.
class Context {
public:
    Context() = default;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context() = default;

    /// For the calling thread, which need not be the one that opened it.
    virtual void makeCurrent() = 0;
    virtual void* address(const char* function) const = 0;
};

/// Each throws an EnvironmentError if it cannot.
std::unique_ptr<Context> openSoftwareEglContext();
std::unique_ptr<Context> openGpuContext();
std::unique_ptr<Context> openOsMesaContext();

}  // namespace quadshot::gl
