#pragma once

#include <optional>
#include <string>

#include "core/base/source.h"

namespace quadshot {

std::optional<std::string> environmentVariable(const char* name);
/// Keeps a value that the user has set. Call it before any other thread starts.
void setEnvironmentDefault(const char* name, const char* value);

/// Whether the path exists and this process may write to it.
bool isWritable(const Path& path);

}  // namespace quadshot
