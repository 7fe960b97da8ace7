#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/base/source.h"

namespace quadshot {

/// Finds real paths among files that do not change meanwhile. It asks about each name once.
class LinkFollower {
public:
    /// Gets a name in a real folder, and gives what it points to if it is a link.
    using ReadLink = std::function<std::optional<Path>(const std::string& path)>;

    explicit LinkFollower(ReadLink readLink);

    /// See FileSystem::realPath.
    std::string realPath(const Path& path) const;

    static std::optional<Path> readLinkOnDisk(const std::string& path);

private:
    std::string follow(const std::string& absolute, int links) const;

    ReadLink readLink_;
    Path workingFolder_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, std::string> known_;
};

/// The folder that holds a file, both as absolute paths. For "/", it is "/".
std::string folderOf(const std::string& path);

}  // namespace quadshot
