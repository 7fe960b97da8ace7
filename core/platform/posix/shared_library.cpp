#include "core/platform/shared_library.h"

#include <string>

#include <dlfcn.h>

#include "core/base/diagnostics.h"

namespace quadshot {

SharedLibrary::SharedLibrary(const char* name) : handle_(dlopen(name, RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw EnvironmentError(dlerror());
}

void* SharedLibrary::addressOf(const char* name) const {
    void* symbol = dlsym(handle_, name);
    if (symbol == nullptr) throw EnvironmentError(std::string("the library lacks ") + name);
    return symbol;
}

}  // namespace quadshot
