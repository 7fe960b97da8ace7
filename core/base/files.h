#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/diagnostics.h"

namespace quadshot {

using Path = std::filesystem::path;

/// A file's name, as messages show it, and its contents.
struct Source {
    std::string file;
    std::string bytes;
};

/// Throws an InputError at `namedAt` unless `path` is an ordinary file; a missing one comes with its near match.
void requireFile(const Path& path, const Place& namedAt = {});

Source readFile(const Path& path, const Place& namedAt = {});

/// Writes aside and renames, so that a failure or a kill leaves any older file whole. Makes missing folders.
void writeFileAtomically(const Path& path, std::string_view bytes);

/// The absolute path with every link resolved, as far as it exists.
Path realPath(const Path& path);

/// Whether `path` is `folder` or lies below it. Both are absolute and normal.
bool isInside(const Path& path, const Path& folder);

}  // namespace quadshot
