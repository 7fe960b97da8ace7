#pragma once

#include <iosfwd>
#include <memory>
#include <vector>

#include "core/base/source.h"

namespace quadshot {

class ChangeWatch;

/// Where scenes and their assets are read from, so that memory or a revision can stand in for the disk.
class FileSystem {
public:
    using Kind = std::filesystem::file_type;

    struct Entry {
        Path path;
        /// Of what it leads to, if it is a link.
        bool isFolder = false;
        bool isLink = false;
        /// An ordinary file, or a link to one.
        bool isFile = false;
    };

    FileSystem() = default;
    FileSystem(const FileSystem&) = delete;
    FileSystem& operator=(const FileSystem&) = delete;
    virtual ~FileSystem() = default;

    /// Follows links. `error` is set if the kind cannot be found out.
    virtual Kind kindOf(const Path& path, std::error_code& error) const = 0;
    /// In no particular order.
    virtual std::vector<Entry> list(const Path& folder, std::error_code& error) const = 0;
    /// An ordinary file as a stream that can seek, or null with `error` set.
    virtual std::unique_ptr<std::istream> open(const Path& path, std::error_code& error) const = 0;
    /// For going through very many small files, from any thread: replaces `bytes` with at most `maxSize` from the start
    /// of an ordinary file. False if it cannot be read.
    virtual bool readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const;
    /// The absolute path with every link resolved, as far as it exists.
    virtual Path realPath(const Path& path) const = 0;
    /// Null unless readers have to tell which changed files they depend on.
    virtual const ChangeWatch* watch() const { return nullptr; }

    bool exists(const Path& path) const;
    bool isFolder(const Path& path) const;
    bool isLink(const Path& file) const { return realPath(file) != entryPath(file); }
    /// Throws an InputError at `namedAt` unless `path` is an ordinary file; a missing one comes with its near match.
    void requireFile(const Path& path, const SourceLocation& namedAt = {}) const;
    Source read(const Path& path, const SourceLocation& namedAt = {}) const;
    /// Where a file's name stands: its folder's real path, and that name even if it is a link.
    Path entryPath(const Path& file) const { return realPath(file.parent_path()) / file.filename(); }
    /// An absolute path as a user would type it: relative, unless it shares nothing with the working folder.
    Path fromWorkingFolder(const Path& path) const;
    /// The file that `name`, with either kind of slash, means from `folder`. It may not exist.
    Path join(const Path& folder, std::string_view name) const;

private:
    std::string nearMatch(const Path& path) const;
};

}  // namespace quadshot
