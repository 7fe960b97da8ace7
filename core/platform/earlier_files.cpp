#include "core/platform/earlier_files.h"

#include <algorithm>
#include <istream>
#include <utility>

namespace quadshot {

bool isLfsPointer(std::istream& stream) {
    if (stream.peek() != lfsPointerStart[0]) {
        stream.clear();
        return false;
    }
    std::string start(lfsPointerStart.size(), '\0');
    stream.read(start.data(), std::ssize(start));
    stream.clear();
    stream.seekg(0);
    return start == lfsPointerStart;
}

FileSystem::Kind EarlierFiles::kindOf(const Path& path, std::error_code& error) const {
    error.clear();
    return kindAt(links_.realPath(path), error);
}

std::vector<FileSystem::Entry> EarlierFiles::list(const Path& folder, std::error_code& error) const {
    error.clear();
    std::vector<Entry> entries = listAt(links_.realPath(folder), error);
    for (Entry& entry : entries) {
        entry.path = folder / entry.path.filename();
        if (!entry.isLink) continue;
        std::error_code ignored;
        const Kind kind = kindOf(entry.path, ignored);
        entry.isFolder = kind == Kind::directory;
        entry.isFile = kind == Kind::regular;
    }
    return entries;
}

std::unique_ptr<std::istream> EarlierFiles::open(const Path& path, std::error_code& error) const {
    const std::string file = links_.realPath(path);
    std::unique_ptr<std::istream> stream = openAt(file, error);
    if (stream && isLfsPointer(*stream)) noteUnfetched(file);
    return stream;
}

void EarlierFiles::noteUnfetched(const std::string& file) const {
    const std::lock_guard lock(mutex_);
    unfetched_.insert(file);
}

bool EarlierFiles::readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const {
    std::error_code ignored;
    const std::unique_ptr<std::istream> stream = open(path, ignored);
    if (!stream) return false;
    const std::streamoff size = std::max<std::streamoff>(stream->seekg(0, std::ios::end).tellg(), 0);
    bytes.resize(std::min(static_cast<std::size_t>(size), maxSize));
    return !stream->seekg(0).read(bytes.data(), std::ssize(bytes)).fail();
}

std::set<std::string> EarlierFiles::takeUnfetched() const {
    const std::lock_guard lock(mutex_);
    return std::exchange(unfetched_, {});
}

}  // namespace quadshot
