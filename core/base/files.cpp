#include "core/base/files.h"

#include <cstdio>
#include <cstring>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace fs = std::filesystem;
namespace {

/// Looks for a likely misspelling in the first part of the path that does not exist.
std::string nearMatch(const Path& path) {
    std::error_code ignored;
    Path missing = path;
    while (missing.has_relative_path() && missing.has_parent_path() && !fs::exists(missing.parent_path(), ignored)) {
        missing = missing.parent_path();
    }
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(missing.has_parent_path() ? missing.parent_path() : ".", ignored)) {
        names.push_back(entry.path().filename().string());
    }
    std::ranges::sort(names);
    return didYouMean(missing.filename().string(), std::vector<std::string_view>(names.begin(), names.end()));
}

/// Returns errno, or 0 once all the bytes are written.
int writeWhole(const Path& path, const char* mode, std::string_view bytes) {
    std::FILE* file = std::fopen(path.c_str(), mode);
    if (file == nullptr) return errno;
    const int writeError = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() ? 0 : errno;
    return std::fclose(file) == 0 ? writeError : errno;
}

}  // namespace

void requireFile(const Path& path, const Place& namedAt) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_regular_file(status)) return;
    const std::string name = inQuotes(path.string());
    if (status.type() == fs::file_type::not_found) throw InputError(namedAt, "no file " + name + nearMatch(path));
    if (error) throw InputError(namedAt, fmt::format("cannot read {}: {}", name, error.message()));
    const char* kind = fs::is_directory(status) ? "a folder" : fs::is_fifo(status) ? "a pipe" : "a device or a socket";
    throw InputError(namedAt, fmt::format("{} is {}, not a file", name, kind));
}

Source readFile(const Path& path, const Place& namedAt) {
    requireFile(path, namedAt);
    const std::uintmax_t size = fs::file_size(path);
    limits::fileBytes.check(size, {path.string()});
    Source source{path.string(), std::string(size, '\0')};
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(source.bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError(namedAt, fmt::format("cannot read {}: {}", inQuotes(source.file), std::strerror(errno)));
    }
    return source;
}

void writeFileAtomically(const Path& path, std::string_view bytes) {
    std::error_code error;
    if (fs::is_character_file(path, error) || fs::is_fifo(path, error)) {
        // Renaming over /dev/null or a pipe would replace it.
        error.assign(writeWhole(path, "wb", bytes), std::generic_category());
    } else {
        error.clear();
        if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
        const Path aside = path.parent_path() / fmt::format(".quadshot-{}.tmp", getpid());
        std::error_code ignored;
        fs::remove(aside, ignored);
        if (!error) error.assign(writeWhole(aside, "wbx", bytes), std::generic_category());
        if (!error) fs::rename(aside, path, error);
        if (error) fs::remove(aside, ignored);
    }
    if (error) throw EnvironmentError(fmt::format("cannot write {}: {}", inQuotes(path.string()), error.message()));
}

Path realPath(const Path& path) {
    std::error_code error;
    const Path absolute = fs::absolute(path.empty() ? "." : path);
    const Path resolved = fs::weakly_canonical(absolute, error);
    const Path real = error ? absolute.lexically_normal() : resolved;
    return real.has_filename() ? real : real.parent_path();
}

bool isInside(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace quadshot
