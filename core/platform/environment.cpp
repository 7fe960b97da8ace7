#include "core/platform/environment.h"

#include <cstdlib>

#include <unistd.h>

namespace quadshot {

std::optional<std::string> environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

void setEnvironmentDefault(const char* name, const char* value) {
    constexpr int keepUsersValue = 0;
    setenv(name, value, keepUsersValue);
}

bool isWritable(const Path& path) {
    return access(path.c_str(), W_OK) == 0;
}

}  // namespace quadshot
