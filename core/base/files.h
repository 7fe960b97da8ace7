#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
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
void requireFile(const Path& path, const SourceLocation& namedAt = {});

Source readFile(const Path& path, const SourceLocation& namedAt = {});

/// A file that is written aside and renamed by commit(), so that a failure or a kill leaves any older file whole.
/// Missing folders are made, and "-" is standard output. A failure is an EnvironmentError.
class OutputFile {
public:
    explicit OutputFile(Path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(int error) const;

    Path path_;
    /// Empty for a stream or a device, which is written directly.
    Path temporary_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

void writeFileAtomically(const Path& path, std::string_view bytes);

/// The absolute path with every link resolved, as far as it exists.
Path realPath(const Path& path);

/// Where a file's name stands: its folder's real path, and that name even if it is a link.
Path entryPath(const Path& file);

/// An absolute path as a user would type it: relative, unless it shares nothing with the working folder.
Path fromWorkingFolder(const Path& path);

/// Whether `path` is `folder` or lies below it. Both are absolute and normal.
bool isInside(const Path& path, const Path& folder);

}  // namespace quadshot
