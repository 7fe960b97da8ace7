#include "core/platform/output_file.h"

#include <cstring>

#include <fmt/core.h>
#include <unistd.h>

#include "core/base/text.h"

namespace quadshot {

namespace fs = std::filesystem;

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

}  // namespace quadshot
