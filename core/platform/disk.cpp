#include "core/platform/disk.h"

#include <array>
#include <cerrno>
#include <istream>

#include <fcntl.h>
#include <unistd.h>

#include "core/platform/file_stream.h"
#include "core/platform/link_follower.h"

namespace quadshot {
namespace {

/// The npm package also runs on Windows and macOS, where a file's real name may be in another case than was asked for.
#ifdef __EMSCRIPTEN__
constexpr bool realPathFindsStoredCase = true;
#else
constexpr bool realPathFindsStoredCase = false;
#endif

}  // namespace

FileSystem::Kind Disk::kindOfEntry(const Path& path, std::error_code& error) const {
    const std::scoped_lock lock(mutex_);
    error.clear();
    if (const auto known = kinds_.find(path.native()); known != kinds_.end()) return known->second;
    const Kind kind = std::filesystem::symlink_status(path, error).type();
    if (kind == Kind::regular || kind == Kind::directory) kinds_.emplace(path.native(), kind);
    return kind;
}

FileSystem::Kind Disk::kindOf(const Path& path, std::error_code& error) const {
    Kind kind = kindOfEntry(path, error);
    if (kind == Kind::symlink) kind = std::filesystem::status(path, error).type();
    if (kind == Kind::not_found) error.clear();
    return kind;
}

std::vector<FileSystem::Entry> Disk::list(const Path& folder, std::error_code& error) const {
    std::vector<Entry> entries;
    for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
        std::error_code ignored;
        entries.push_back(
            {next->path(), next->is_directory(ignored), next->is_symlink(ignored), next->is_regular_file(ignored)});
    }
    return entries;
}

std::unique_ptr<std::istream> Disk::open(const Path& path, std::error_code& error) const {
    if (const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) return streamOf(file);
    error = {errno, std::generic_category()};
    return nullptr;
}

bool Disk::readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const {
    // This takes three system calls, where a stream takes twice as many.
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    bytes.clear();
    std::array<char, 65'536> block;  // NOLINT(cppcoreguidelines-pro-type-member-init): read() fills it
    auto count = std::ssize(block);
    while (count == std::ssize(block) && bytes.size() < maxSize) {
        count = ::read(file, block.data(), block.size());
        if (count > 0) bytes.append(block.data(), std::min(static_cast<std::size_t>(count), maxSize - bytes.size()));
    }
    ::close(file);
    return count >= 0;
}

Path Disk::realPath(const Path& path) const {
    const std::scoped_lock lock(mutex_);
    if (const auto known = realPaths_.find(path.native()); known != realPaths_.end()) return known->second;
    const Path typed = path.empty() ? "." : path;
    std::error_code error;
    const Path name = path.filename();
    const bool endsInName = !name.empty() && name != "." && name != "..";
    const Kind kind = endsInName ? kindOfEntry(path, error) : Kind::none;
    if (kind == Kind::not_found) return realPath(path.parent_path()) / name;
    if ((kind == Kind::regular || kind == Kind::directory) && !realPathFindsStoredCase)
        return realPaths_[path.native()] = realPath(path.parent_path()) / name;
    const Path real = std::filesystem::canonical(typed, error);
    // Unlike weakly_canonical, this also follows a link whose target is missing or out of reach.
    if (error) return LinkFollower(LinkFollower::readLinkOnDisk).realPath(typed);
    return realPaths_[path.native()] = real;
}

Path Disk::withStoredNames(const Path& typed) const {
    Path stored;
    for (const Path& step : typed) {
        stored /= step;
        std::error_code error;
        if (!step.has_filename() || step == "." || step == ".." || std::filesystem::is_symlink(stored, error)) continue;
        const Path real = std::filesystem::canonical(stored, error);
        if (!error && real.parent_path() == realPath(stored.parent_path())) stored.replace_filename(real.filename());
    }
    return stored == typed ? typed : stored;
}

}  // namespace quadshot
