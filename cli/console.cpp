#include "cli/console.h"

#include <cstdio>

#include <fmt/format.h>

#include "core/base/source.h"
#include "core/platform/output_file.h"
#include "core/platform/terminal.h"

namespace quadshot::cli {
namespace {

constexpr std::string_view eraseLine = "\r\x1b[K";

/// The parameter of the ANSI sequence that sets the text's style.
int styleOf(Severity severity) {
    constexpr int red = 31;
    constexpr int yellow = 33;
    constexpr int faint = 2;
    if (severity == Severity::Error) return red;
    return severity == Severity::Warning ? yellow : faint;
}

}  // namespace

void print(std::string_view text) {
    writeFileAtomically("-", text);
}

void printToStderr(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void printSummary(std::string_view output, std::string_view text) {
    (output == "-" ? printToStderr : print)(text);
}

void printDiagnostic(const Diagnostic& diagnostic) {
    const std::string text = describe(diagnostic);
    printToStderr(takesColor(stderr)
                      ? fmt::format("{}\x1b[{}m{}\x1b[0m\n", eraseLine, styleOf(diagnostic.severity), text)
                      : text + "\n");
}

Progress::~Progress() {
    if (isShown_) printToStderr(eraseLine);
}

void Progress::advance() {
    constexpr std::size_t width = 30;
    constexpr double secondsBetweenUpdates = 0.1;
    ++done_;
    if (done_ == total_ || sinceShown_.seconds() < secondsBetweenUpdates) return;
    sinceShown_.lap();
    isShown_ = isTerminal(stderr);
    if (isShown_)
        printToStderr(fmt::format("{}[{:<{}}] {}/{} {}", eraseLine, std::string(width * done_ / total_, '='), width,
                                  done_, total_, noun_));
}

}  // namespace quadshot::cli
