#include "core/base/files.h"

#include <algorithm>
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

}  // namespace

void requireFile(const Path& path, const SourceLocation& namedAt) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_regular_file(status)) return;
    const std::string name = inQuotes(path.string());
    if (status.type() == fs::file_type::not_found) throw InputError(namedAt, "no file " + name + nearMatch(path));
    if (error) throw InputError(namedAt, fmt::format("cannot read {}: {}", name, error.message()));
    const char* kind = fs::is_directory(status) ? "a folder" : fs::is_fifo(status) ? "a pipe" : "a device or a socket";
    throw InputError(namedAt, fmt::format("{} is {}, not a file", name, kind));
}

Source readFile(const Path& path, const SourceLocation& namedAt) {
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

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    std::error_code error;
    if (path_ == "-") {
        file_ = {stdout, std::fflush};
    } else if (fs::is_character_file(path_, error) || fs::is_fifo(path_, error)) {
        file_.reset(std::fopen(path_.c_str(), "wb"));  // renaming over /dev/null or a pipe would replace it
    } else {
        error.clear();
        if (path_.has_parent_path()) fs::create_directories(path_.parent_path(), error);
        if (error) fail(error.value());
        temporary_ = path_.parent_path() / fmt::format(".quadshot-{}-{:x}.tmp", getpid(), fs::hash_value(path_));
        fs::remove(temporary_, error);
        file_.reset(std::fopen(temporary_.c_str(), "wbx"));
    }
    if (!file_) fail(errno);
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::fail(int error) const {
    throw EnvironmentError(fmt::format(
        "cannot write {}: {}", path_ == "-" ? "to standard output" : inQuotes(path_.string()), std::strerror(error)));
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail(errno);
}

void OutputFile::commit() {
    if (file_.get_deleter()(file_.release()) != 0) fail(errno);
    if (!temporary_.empty() && std::rename(temporary_.c_str(), path_.c_str()) != 0) fail(errno);
    temporary_.clear();
}

void writeFileAtomically(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

Path entryPath(const Path& file) {
    return realPath(file.parent_path()) / file.filename();
}

Path fromWorkingFolder(const Path& path) {
    const Path here = realPath(".");
    const bool sharesTop = path.has_relative_path() && isInside(here, path.root_path() / *path.relative_path().begin());
    return sharesTop ? path.lexically_relative(here) : path;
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
