#include "core/platform/file_system.h"

#include <istream>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {

bool FileSystem::exists(const Path& path) const {
    std::error_code error;
    return kindOf(path, error) != Kind::not_found && !error;
}

bool FileSystem::isFolder(const Path& path) const {
    std::error_code ignored;
    return kindOf(path, ignored) == Kind::directory;
}

/// Looks for a likely misspelling in the first part of the path that does not exist.
std::string FileSystem::nearMatch(const Path& path) const {
    Path missing = path;
    while (missing.has_relative_path() && missing.has_parent_path() && !exists(missing.parent_path()))
        missing = missing.parent_path();
    std::error_code ignored;
    std::vector<std::string> names;
    for (const Entry& entry : list(missing.has_parent_path() ? missing.parent_path() : ".", ignored))
        names.push_back(entry.path.filename().string());
    std::ranges::sort(names);
    return didYouMean(missing.filename().string(), std::vector<std::string_view>(names.begin(), names.end()));
}

void FileSystem::requireFile(const Path& path, const SourceLocation& namedAt) const {
    std::error_code error;
    const Kind kind = kindOf(path, error);
    if (kind == Kind::regular) return;
    const std::string name = inQuotes(path.string());
    if (kind == Kind::not_found) throw InputError(namedAt, "no file " + name + nearMatch(path));
    if (error) throw InputError(namedAt, fmt::format("cannot read {}: {}", name, error.message()));
    const char* what = kind == Kind::directory ? "a folder" : kind == Kind::fifo ? "a pipe" : "a device or a socket";
    throw InputError(namedAt, fmt::format("{} is {}, not a file", name, what));
}

Source FileSystem::read(const Path& path, const SourceLocation& namedAt) const {
    requireFile(path, namedAt);
    Source source{path.string(), {}};
    std::error_code error = std::make_error_code(std::errc::io_error);
    if (const std::unique_ptr<std::istream> stream = open(path, error)) {
        const std::streamoff size =
            std::max<std::streamoff>(stream->rdbuf()->pubseekoff(0, std::ios::end, std::ios::in), 0);
        limits::fileBytes.check(size, {source.file});
        source.bytes.resize(static_cast<std::size_t>(size));
        if (stream->seekg(0).read(source.bytes.data(), std::ssize(source.bytes))) return source;
    }
    throw InputError(namedAt, fmt::format("cannot read {}: {}", inQuotes(source.file), error.message()));
}

bool FileSystem::readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const {
    try {
        bytes = read(path).bytes.substr(0, maxSize);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

Path FileSystem::fromWorkingFolder(const Path& path) const {
    const Path here = realPath(".");
    const bool sharesTop = path.has_relative_path() && isInside(here, path.root_path() / *path.relative_path().begin());
    return sharesTop ? path.lexically_relative(here) : path;
}

Path FileSystem::join(const Path& folder, std::string_view name) const {
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    const Path path = folder / slashed;
    // "link/.." is not the folder that holds the link, so the short form is taken only if it is the same file.
    const Path tidy = path.lexically_normal();
    return tidy == path || realPath(tidy) == realPath(path) ? tidy : path;
}

}  // namespace quadshot
