#include "core/platform/file_attributes.h"

#include <cerrno>
#include <string>
#include <tuple>

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

namespace quadshot {

void copyOwner(const Path& from, const Path& to) {
    struct stat status {};
    if (stat(from.c_str(), &status) != 0) return;
    // Only root may give a file away, but any member of a group may give it to that group.
    std::ignore = chown(to.c_str(), static_cast<uid_t>(-1), status.st_gid);
    std::ignore = chown(to.c_str(), status.st_uid, static_cast<gid_t>(-1));
}

void copyExtendedAttributes(const Path& from, const Path& to) {
    std::string names(XATTR_LIST_MAX, '\0');
    std::string value(XATTR_SIZE_MAX, '\0');
    const ssize_t length = listxattr(from.c_str(), names.data(), names.size());
    names.resize(length > 0 ? static_cast<std::size_t>(length) : 0);
    for (std::size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
        const ssize_t size = getxattr(from.c_str(), &names[at], value.data(), value.size());
        if (size >= 0) setxattr(to.c_str(), &names[at], value.data(), static_cast<std::size_t>(size), 0);
    }
}

std::error_code syncToDisk(const Path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // A file system that has nothing to sync says EINVAL.
    const int error = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL) ? 0 : errno;
    if (descriptor >= 0) close(descriptor);
    return {error, std::generic_category()};
}

}  // namespace quadshot
