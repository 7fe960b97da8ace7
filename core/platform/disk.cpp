#include "core/platform/disk.h"

#include <cerrno>
#include <fstream>

namespace quadshot {

FileSystem::Kind Disk::kindOf(const Path& path, std::error_code& error) const {
    const Kind kind = std::filesystem::status(path, error).type();
    if (kind == Kind::not_found) error.clear();
    return kind;
}

std::vector<FileSystem::Entry> Disk::list(const Path& folder, std::error_code& error) const {
    std::vector<Entry> entries;
    for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
        std::error_code ignored;
        entries.push_back({next->path(), next->is_directory(ignored), next->is_symlink(ignored)});
    }
    return entries;
}

std::unique_ptr<std::istream> Disk::open(const Path& path, std::error_code& error) const {
    auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (*stream) return stream;
    error = {errno, std::generic_category()};
    return nullptr;
}

Path Disk::realPath(const Path& path) const {
    std::error_code error;
    const Path absolute = std::filesystem::absolute(path.empty() ? "." : path);
    const Path resolved = std::filesystem::weakly_canonical(absolute, error);
    const Path real = error ? absolute.lexically_normal() : resolved;
    return real.has_filename() ? real : real.parent_path();
}

}  // namespace quadshot
