#pragma once

#include <map>

#include "core/platform/file_system.h"

namespace quadshot::testing {

/// Files that are nowhere but in memory. Their paths are absolute, and their folders exist by having a file.
class MemoryFiles : public FileSystem {
public:
    explicit MemoryFiles(std::map<Path, std::string> files) : files_(std::move(files)) {}

    Kind kindOf(const Path& path, std::error_code& error) const override;
    std::vector<Entry> list(const Path& folder, std::error_code& error) const override;
    std::unique_ptr<std::istream> open(const Path& path, std::error_code& error) const override;
    Path realPath(const Path& path) const override;

private:
    std::map<Path, std::string> files_;
};

}  // namespace quadshot::testing
