#include <csignal>

#include "cli/console.h"
#include "cli/options.h"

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
    // Ignored, so that a closed pipe or a file size limit is a failed write, with a message and no file left behind.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return static_cast<int>(quadshot::cli::runCommandLine(argc, argv));
}
