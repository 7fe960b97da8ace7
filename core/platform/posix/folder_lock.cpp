#include "core/platform/folder_lock.h"

#include <cerrno>
#include <cstring>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/text.h"

namespace quadshot {

FolderLock::FolderLock(const Path& folder) {
    std::error_code reportedByOpen;
    std::filesystem::create_directories(folder, reportedByOpen);
    descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0 && flock(descriptor_, LOCK_EX) == 0) return;
    const std::string cause = std::strerror(errno);
    if (descriptor_ >= 0) close(descriptor_);
    throw EnvironmentError("cannot write in " + inQuotes(folder.string()) + ": " + cause);
}

FolderLock::~FolderLock() {
    close(descriptor_);
}

}  // namespace quadshot
