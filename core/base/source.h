#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

#include "core/base/diagnostics.h"

namespace quadshot {

using Path = std::filesystem::path;

/// A file's name, as messages show it, and its contents.
struct Source {
    std::string file;
    std::string bytes;
};

/// Whether `path` is `folder` or lies below it. Both are absolute and normal.
inline bool isInside(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace quadshot
