#pragma once

#include <stdexcept>
#include <string>

/// Asserts what the program's own logic guarantees, in every build. Bad input is an InputError instead.
/// It throws, so that a suite reports the scene that met the bug and goes on with the others.
#define QUADSHOT_ASSERT(condition) \
    ((condition) ? static_cast<void>(0) : ::quadshot::failInvariant(#condition, __FILE__, __LINE__))

namespace quadshot {

[[noreturn]] inline void failInvariant(const char* condition, const char* file, int line) {
    const std::string path = file;
    throw std::logic_error("a bug in quadshot: " + std::string(condition) + " is false at " +
                           path.substr(path.find_last_of("/\\") + 1) + ":" + std::to_string(line));
}

}  // namespace quadshot
