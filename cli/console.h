#pragma once

#include <string_view>

#include "core/base/diagnostics.h"
#include "core/base/stopwatch.h"

namespace quadshot::cli {

/// To standard output. A failure is an EnvironmentError.
void print(std::string_view text);
/// To standard error.
void printToStderr(std::string_view text);
/// To standard output, unless the command's `output` is "-" and so goes there itself. Then to standard error.
void printSummary(std::string_view output, std::string_view text);
void printDiagnostic(const Diagnostic& diagnostic);

/// A bar on standard error, if that is a terminal and the job takes long enough to need one.
class Progress {
public:
    Progress(std::string_view noun, std::size_t total) : noun_(noun), total_(total) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void advance();

private:
    std::string_view noun_;
    std::size_t total_;
    std::size_t done_ = 0;
    Stopwatch sinceShown_;
    bool isShown_ = false;
};

}  // namespace quadshot::cli
