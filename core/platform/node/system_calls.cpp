// The calls on paths that Emscripten's C library leaves to its host. Paths are POSIX's on every system: the host shows
// "C:\game" as "/C:/game".

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "core/platform/node/host.h"

namespace host = quadshot::host;

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the C library chose the names
extern "C" {

int __syscall_openat(int folder, const char* path, int flags, ...) {
    if (folder != AT_FDCWD) return -ENOSYS;
    return (flags & O_DIRECTORY) != 0 ? host::openFolder(path) : host::openFile(path, flags);
}

int __syscall_getdents64(int folder, dirent* entry, std::size_t /*room*/) {
    const int size = host::nextEntry(folder);
    if (size <= 0) return size;
    const std::string found = host::reply(size);
    // A name from Windows can be longer than d_name, but not than the buffer of readdir().
    const std::size_t length = (offsetof(dirent, d_name) + found.size() + 7) / 8 * 8;
    entry->d_ino = 1;
    entry->d_reclen = static_cast<unsigned short>(length);
    entry->d_type = static_cast<unsigned char>(found[0]);
    std::memcpy(reinterpret_cast<char*>(entry) + offsetof(dirent, d_name), found.c_str() + 1, found.size());
    return static_cast<int>(length);
}

int __syscall_newfstatat(int folder, const char* path, struct stat* result, int flags) {
    if (folder != AT_FDCWD) return -ENOSYS;
    host::FileStatus status;
    const int error = host::status(path, (flags & AT_SYMLINK_NOFOLLOW) == 0, &status);
    *result = {};
    result->st_dev = static_cast<dev_t>(status.device);
    result->st_ino = status.inode;
    result->st_size = static_cast<off_t>(status.size);
    result->st_mode = static_cast<mode_t>(status.mode);
    return error;
}

int __syscall_stat64(const char* path, struct stat* result) {
    return __syscall_newfstatat(AT_FDCWD, path, result, 0);
}

int __syscall_lstat64(const char* path, struct stat* result) {
    return __syscall_newfstatat(AT_FDCWD, path, result, AT_SYMLINK_NOFOLLOW);
}

int __syscall_readlinkat(int folder, const char* path, char* target, std::size_t room) {
    const int size = folder == AT_FDCWD ? host::readLink(path) : -ENOSYS;
    return size < 0 ? size : static_cast<int>(host::reply(size).copy(target, room));
}

int __syscall_getcwd(char* path, std::size_t room) {
    const int size = host::realPath(".");
    if (size < 0) return size;
    if (static_cast<std::size_t>(size) >= room) return -ERANGE;
    path[host::reply(size).copy(path, room)] = '\0';
    return size + 1;
}

int __syscall_faccessat(int folder, const char* path, int mode, int /*flags*/) {
    return folder == AT_FDCWD ? host::checkAccess(path, mode) : -ENOSYS;
}

int __syscall_fchmodat2(int folder, const char* path, int mode, int /*flags*/) {
    return folder == AT_FDCWD ? host::changeMode(path, mode) : -ENOSYS;
}

int __syscall_mkdirat(int folder, const char* path, int /*mode*/) {
    return folder == AT_FDCWD ? host::makeFolder(path) : -ENOSYS;
}

int __syscall_rmdir(const char* path) {
    return host::removeFolder(path);
}

int __syscall_unlinkat(int folder, const char* path, int flags) {
    if (folder != AT_FDCWD) return -ENOSYS;
    return (flags & AT_REMOVEDIR) != 0 ? host::removeFolder(path) : host::removeFile(path);
}

int __syscall_renameat(int fromFolder, const char* from, int toFolder, const char* to) {
    return fromFolder == AT_FDCWD && toFolder == AT_FDCWD ? host::renameFile(from, to) : -ENOSYS;
}

int __syscall_dup(int descriptor) {
    return host::duplicate(descriptor);
}

int __syscall_getpid() {
    return host::processId();
}

/// The C library's own asks about each step of the path, and cannot find the case that a name is stored in.
char* realpath(const char* path, char* real) {
    const int size = host::realPath(path);
    if (size < 0 || size >= PATH_MAX) {
        errno = size < 0 ? -size : ENAMETOOLONG;
        return nullptr;
    }
    const std::string found = host::reply(size);
    return real != nullptr ? std::strcpy(real, found.c_str()) : strdup(found.c_str());
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
