#pragma once

#include <cstdio>
#include <memory>
#include <string_view>

#include "core/base/source.h"

namespace quadshot {

class Leftover;

/// The file is written aside and renamed by commit(), so that a failure or a kill leaves any older file whole. Links
/// are written through, missing folders are made, and "-" is standard output. A failure is an EnvironmentError.
class OutputFile {
public:
    explicit OutputFile(Path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    void openTemporary();

    Path path_;
    /// The path's links lead here.
    Path target_;
    /// This is empty for a stream or a device, which is written directly.
    Path temporary_;
    std::unique_ptr<Leftover> leftover_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
};

void writeFileAtomically(const Path& path, std::string_view bytes);
void appendToFile(const Path& path, std::string_view bytes);

/// Gives the file that writing to `path` would change, which may not exist yet.
Path outputTarget(const Path& path);
/// Tells whether the path is "-", /dev/stdout or a link to that.
bool isStandardOutput(const Path& path);
/// Removes the ordinary file that writing to `path` would replace, if it can. A link to it stays.
void removeOutput(const Path& path);

}  // namespace quadshot
