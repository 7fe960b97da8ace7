#include <cstdlib>

#include "cli/console.h"
#include "cli/options.h"
#include "core/platform/process.h"

namespace quadshot::cli {
namespace {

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
    quadshot::ignoreWriteSignals();
    quadshot::tuneHeap();
    const quadshot::cli::ExitCode code = quadshot::cli::runCommandLine(argc, argv);
    // All output is flushed by now, and LLVM's exit handlers would take a tenth of a short run.
    std::_Exit(static_cast<int>(code));
}
