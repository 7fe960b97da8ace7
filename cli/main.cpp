#include <csignal>
#include <cstdlib>

#include <malloc.h>

#include "cli/console.h"
#include "cli/options.h"

namespace quadshot::cli {
namespace {

/// Page faults are a third of a short run, so freed memory is kept. Huge pages are slower where a VM has to fetch them.
void tuneHeap() {
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 4 * megabyte);
}

ExitCode failWith(ExitCode code, const Diagnostic& diagnostic) {
    printDiagnostic(diagnostic);
    return code;
}

ExitCode runCommandLine(int argc, const char* const* argv) {
    try {
        Options options;
        const Subcommand command = parseArguments(argc, argv, options);
        return command != nullptr ? command(options) : ExitCode::Done;
    } catch (const InputError& error) {
        return failWith(ExitCode::BadInput, error.diagnostic());
    } catch (const std::filesystem::filesystem_error& error) {
        return failWith(ExitCode::BadInput, {Severity::Error, {error.path1().string()}, error.code().message()});
    } catch (const std::bad_alloc&) {
        return failWith(ExitCode::EnvironmentFailed, {Severity::Error, {}, "out of memory"});
    } catch (const std::exception& error) {
        return failWith(ExitCode::EnvironmentFailed, {Severity::Error, {}, error.what()});
    }
}

}  // namespace
}  // namespace quadshot::cli

int main(int argc, char** argv) {
    // Ignored, so that a closed pipe or a file size limit is a failed write, with a message and no file left behind.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    quadshot::cli::tuneHeap();
    const quadshot::cli::ExitCode code = quadshot::cli::runCommandLine(argc, argv);
    // All output is flushed by now, and LLVM's exit handlers would take a tenth of a short run.
    std::_Exit(static_cast<int>(code));
}
