#pragma once

#include <string>

#include <dlfcn.h>

#include "core/base/diagnostics.h"

namespace quadshot {

/// A library opened at run time, so that the commands that do not draw need no GL installed.
/// It is never closed: Mesa leaves threads and exit handlers behind.
class SharedLibrary {
public:
    explicit SharedLibrary(const char* name) : handle_(dlopen(name, RTLD_LAZY | RTLD_LOCAL)) {
        if (handle_ == nullptr) throw EnvironmentError(dlerror());
    }

    template <typename Function>
    Function find(const char* name) const {
        void* symbol = dlsym(handle_, name);
        if (symbol == nullptr) throw EnvironmentError(std::string("the library lacks ") + name);
        return reinterpret_cast<Function>(symbol);
    }

private:
    void* handle_;
};

}  // namespace quadshot
