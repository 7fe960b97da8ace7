#include <cstdlib>

#include "cli/command_files.h"
#include "cli/console.h"
#include "cli/options.h"
#include "core/base/failure.h"
#include "core/platform/heap.h"
#include "core/platform/interruption.h"
#include "core/platform/process.h"

namespace quadshot::cli {
namespace {

ExitCode runCommandLine(int argc, const char* const* argv) {
    try {
        Options options;
        const Subcommand command = parseArguments(argc, argv, options);
        if (command == nullptr) return ExitCode::Done;
        resolveCommandFiles(command, options);
        return command(options);
    } catch (const std::exception& error) {
        const Failure failure = Failure::of(error);
        printDiagnostic(failure.diagnostic);
        for (const Diagnostic& other : failure.further) printDiagnostic(other);
        return failure.cause == Failure::Cause::Input ? ExitCode::BadInput : ExitCode::EnvironmentFailed;
    }
}

}  // namespace
}  // namespace quadshot::cli

int main(int argc, char** argv) {
    quadshot::ignoreWriteSignals();
    quadshot::cleanUpWhenInterrupted();
    quadshot::tuneHeap();
    const quadshot::cli::ExitCode code = quadshot::cli::runCommandLine(argc, argv);
    // All output is flushed by now, and LLVM's exit handlers would take a tenth of a short run.
    std::_Exit(static_cast<int>(code));
}
