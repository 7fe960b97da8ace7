#pragma once

#include "core/base/source.h"

namespace quadshot {

/// Keeps other runs of quadshot from changing files in a folder, and waits for one that does. It leaves no file behind.
class FolderLock {
public:
    /// The folder is made if it is missing. A failure is an EnvironmentError.
    explicit FolderLock(const Path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    int descriptor_ = -1;
};

}  // namespace quadshot
