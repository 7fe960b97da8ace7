#include "core/platform/output_file.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <optional>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "core/base/text.h"
#include "core/platform/interruption.h"

namespace quadshot {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void failToWrite(const Path& path, int error) {
    throw EnvironmentError(fmt::format(
        "cannot write {}: {}", path == "-" ? "to standard output" : inQuotes(path.string()), std::strerror(error)));
}

/// Gives N for /dev/fd/N. That path looks like a link to a file, but stands for a stream that has a position of its
/// own.
std::optional<int> descriptorAt(const Path& path) {
    const std::optional<int> number = parseInteger(path.filename().string());
    std::error_code absent;
    return number && fs::equivalent(path.parent_path(), "/proc/self/fd", absent) ? number : std::nullopt;
}

}  // namespace

OutputFile::OutputFile(Path path) : path_(std::move(path)), target_(outputTarget(path_)) {
    std::error_code absent;
    if (isStandardOutput(target_)) {
        file_ = {stdout, std::fflush};
    } else if (const std::optional<int> descriptor = descriptorAt(target_)) {
        const int copy = dup(*descriptor);
        if (copy >= 0) file_.reset(fdopen(copy, "wb"));
    } else if (fs::is_character_file(path_, absent) || fs::is_fifo(path_, absent)) {
        file_.reset(std::fopen(path_.c_str(), "wb"));  // Renaming over /dev/null or a pipe would replace it.
    } else {
        openTemporary();
    }
    if (!file_) failToWrite(path_, errno);
}

void OutputFile::openTemporary() {
    std::error_code error;
    if (fs::is_symlink(target_, error)) failToWrite(path_, ELOOP);
    error.clear();
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path(), error);
    if (error) failToWrite(path_, error.value());
    temporary_ = target_.parent_path() / fmt::format(".quadshot-{}-{:x}.tmp", getpid(), fs::hash_value(target_));
    fs::remove(temporary_, error);
    leftover_ = std::make_unique<Leftover>(Leftover::Entry{.file = temporary_});
    const int descriptor = [&] {
        constexpr mode_t readAndWrite = 0666;
        const Uninterrupted guard;
        return open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, readAndWrite);
    }();
    if (descriptor >= 0) file_.reset(fdopen(descriptor, "wb"));
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) failToWrite(path_, errno);
}

void OutputFile::commit() {
    if (file_.get_deleter()(file_.release()) != 0) failToWrite(path_, errno);
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) failToWrite(path_, errno);
    temporary_.clear();
}

void writeFileAtomically(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void appendToFile(const Path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary | std::ios::app);
    file << bytes;
    file.close();
    if (!file) failToWrite(path, errno);
}

Path outputTarget(const Path& path) {
    constexpr int maxLinks = 40;  // Linux has the same limit.
    Path target = path;
    for (int links = 0; links < maxLinks && path != "-" && !descriptorAt(target); ++links) {
        std::error_code notALink;
        const Path next = fs::read_symlink(target, notALink);
        if (notALink) break;
        target = (target.has_parent_path() ? target.parent_path() : ".") / next;
    }
    return target;
}

bool isStandardOutput(const Path& path) {
    return path == "-" || descriptorAt(outputTarget(path)) == STDOUT_FILENO;
}

void removeOutput(const Path& path) {
    const Path target = outputTarget(path);
    std::error_code ignored;
    if (path != "-" && fs::is_regular_file(fs::symlink_status(target, ignored))) fs::remove(target, ignored);
}

}  // namespace quadshot
