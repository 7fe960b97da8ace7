#include "cli/console.h"

#include <cstdio>

#include <fmt/format.h>

#include "core/base/source.h"
#include "core/platform/output_file.h"
#include "core/platform/terminal.h"

namespace quadshot::cli {
namespace {

constexpr std::string_view eraseLine = "\r\x1b[K";

}  // namespace

void print(std::string_view text) {
    writeFileAtomically("-", text);
}

void printToStderr(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void printDiagnostic(const Diagnostic& diagnostic) {
    const int code = diagnostic.severity == Severity::Error ? 31 : diagnostic.severity == Severity::Warning ? 33 : 2;
    printToStderr(takesColor(stderr) ? fmt::format("{}\x1b[{}m{}\x1b[0m\n", eraseLine, code, describe(diagnostic))
                                     : describe(diagnostic) + "\n");
}

Progress::~Progress() {
    if (isShown_) printToStderr(eraseLine);
}

void Progress::advance() {
    constexpr std::size_t width = 30;
    if (++done_ == total_ || sinceShown_.seconds() < 0.1) return;
    sinceShown_.lap();
    isShown_ = isTerminal(stderr);
    if (isShown_)
        printToStderr(fmt::format("{}[{:<{}}] {}/{} {}", eraseLine, std::string(width * done_ / total_, '='), width,
                                  done_, total_, noun_));
}

}  // namespace quadshot::cli
