#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "core/platform/file_system.h"

namespace quadshot {

/// These are the machine's own files.
class Disk : public FileSystem {
public:
    Kind kindOf(const Path& path, std::error_code& error) const override;
    std::vector<Entry> list(const Path& folder, std::error_code& error) const override;
    std::unique_ptr<std::istream> open(const Path& path, std::error_code& error) const override;
    bool readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const override;
    Path realPath(const Path& path) const override;

    /// Windows and macOS find "Assets/MAIN.fire" when its name is "assets/main.fire". This gives the second.
    Path withStoredNames(const Path& typed) const;

private:
    /// Does not follow a link.
    Kind kindOfEntry(const Path& path, std::error_code& error) const;

    /// Each scene asks about many files, so the answers are kept for those that exist. A new Disk sees a removal.
    mutable std::unordered_map<std::string, Kind> kinds_;
    mutable std::unordered_map<std::string, Path> realPaths_;
    mutable std::recursive_mutex mutex_;
};

/// Reads what is always on the disk, such as goldens, baselines and installed fonts.
inline Source readFile(const Path& path) {
    return Disk().read(path);
}

}  // namespace quadshot
