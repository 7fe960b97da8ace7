#include "tests/support/memory_files.h"

#include <set>
#include <sstream>

namespace quadshot::testing {

FileSystem::Kind MemoryFiles::kindOf(const Path& path, std::error_code& error) const {
    if (files_.contains(realPath(path))) return Kind::regular;
    return list(path, error).empty() ? Kind::not_found : Kind::directory;
}

std::vector<FileSystem::Entry> MemoryFiles::list(const Path& folder, std::error_code& /*error*/) const {
    const Path real = realPath(folder);
    std::set<Path> names;
    for (const auto& [path, bytes] : files_) {
        if (path != real && isInside(path, real)) names.insert(*path.lexically_relative(real).begin());
    }
    std::vector<Entry> entries;
    entries.reserve(names.size());
    for (const Path& name : names) {
        const bool isFile = files_.contains(real / name);
        entries.push_back({.path = folder / name, .isFolder = !isFile, .isFile = isFile});
    }
    return entries;
}

std::unique_ptr<std::istream> MemoryFiles::open(const Path& path, std::error_code& error) const {
    const auto found = files_.find(realPath(path));
    if (found != files_.end()) return std::make_unique<std::istringstream>(found->second);
    error = std::make_error_code(std::errc::no_such_file_or_directory);
    return nullptr;
}

Path MemoryFiles::realPath(const Path& path) const {
    const Path normal = ("/" / path).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace quadshot::testing
