#pragma once

#include <cstdio>
#include <memory>
#include <string_view>

#include "core/base/source.h"

namespace quadshot {

/// A file that is written aside and renamed by commit(), so that a failure or a kill leaves any older file whole.
/// Missing folders are made, and "-" is standard output. A failure is an EnvironmentError.
class OutputFile {
public:
    explicit OutputFile(Path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(int error) const;

    Path path_;
    /// Empty for a stream or a device, which is written directly.
    Path temporary_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

void writeFileAtomically(const Path& path, std::string_view bytes);

}  // namespace quadshot
