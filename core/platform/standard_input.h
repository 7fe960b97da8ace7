#pragma once

#include "core/platform/disk.h"

namespace quadshot {

/// The disk, with what came on standard input as the file "-" in the working folder.
class DiskWithStandardInput : public Disk {
public:
    /// Reads standard input to its end.
    DiskWithStandardInput();

    Kind kindOf(const Path& path, std::error_code& error) const override;
    std::unique_ptr<std::istream> open(const Path& path, std::error_code& error) const override;

private:
    bool isStandardInput(const Path& path) const { return path.filename() == "-" && entryPath(path) == entryPath("-"); }

    std::string bytes_;
};

}  // namespace quadshot
