#pragma once

namespace quadshot {

/// A library opened at run time, so that the commands that do not draw need no GL installed.
/// It is never closed: Mesa leaves threads and exit handlers behind. A failure is an EnvironmentError.
class SharedLibrary {
public:
    explicit SharedLibrary(const char* name);

    template <typename Function>
    Function find(const char* name) const {
        return reinterpret_cast<Function>(addressOf(name));
    }

private:
    void* addressOf(const char* name) const;

    void* handle_;
};

/// A function of a library that has a header. WebAssembly cannot open a library, so there it is linked.
#ifdef QUADSHOT_LINKS_ALL_LIBRARIES
#define QUADSHOT_FIND(library, name) (static_cast<void>(library), &(name))
#else
#define QUADSHOT_FIND(library, name) (library).find<decltype(&(name))>(#name)
#endif

}  // namespace quadshot
