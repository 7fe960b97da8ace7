// Emscripten compiles its libc++ with no inlining, so one push_back() is a dozen calls. The linker meets this
// optimised copy first.

#include <string>

template class std::basic_string<char>;
