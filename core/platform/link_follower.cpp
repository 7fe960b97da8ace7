#include "core/platform/link_follower.h"

#include <algorithm>
#include <utility>

namespace quadshot {

std::string folderOf(const std::string& path) {
    return path.substr(0, std::max<std::size_t>(path.rfind('/'), 1));
}

LinkFollower::LinkFollower(ReadLink readLink)
    : readLink_(std::move(readLink)), workingFolder_(std::filesystem::current_path()) {}

std::optional<Path> LinkFollower::readLinkOnDisk(const std::string& path) {
    std::error_code isNoLink;
    Path target = std::filesystem::read_symlink(path, isNoLink);
    return isNoLink ? std::nullopt : std::optional(std::move(target));
}

std::string LinkFollower::realPath(const Path& path) const {
    const std::string absolute = path.is_absolute() ? path.string() : workingFolder_.string() + '/' + path.string();
    // The system opens no longer one, and following it would take a level of the stack for each step.
    constexpr std::size_t longestPath = 4096;
    if (path.native().size() > longestPath) return Path(absolute).lexically_normal().string();
    const std::lock_guard lock(mutex_);
    return follow(absolute, 0);
}

std::string LinkFollower::follow(const std::string& absolute, int links) const {
    constexpr int maxLinks = 40;  // Linux gives up after as many
    if (absolute == "/") return absolute;
    if (const auto known = known_.find(absolute); known != known_.end()) return known->second;
    const std::string folder = follow(folderOf(absolute), links);
    const std::string step = absolute.substr(absolute.rfind('/') + 1);
    if (step.empty() || step == ".") return known_[absolute] = folder;
    if (step == "..") return known_[absolute] = folderOf(folder);

    std::string real = (folder == "/" ? "" : folder) + '/' + step;
    const std::optional<Path> target = links < maxLinks ? readLink_(real) : std::nullopt;
    if (target) real = follow((folder / *target).string(), links + 1);
    return known_[absolute] = real;
}

}  // namespace quadshot
