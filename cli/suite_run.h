#pragma once

#include "cli/options.h"
#include "core/check/suite.h"
#include "core/render/backend_chooser.h"

namespace quadshot::cli {

using CaseRunner = std::function<void(LoadedScene& scene, const Case& which, CaseResult& result)>;

/// Nothing is open yet, so each worker opens its own.
BackendChooser backendsForWorkers(const Suite& suite, const Options& options);

CaseResult runCaseOfSuite(const Case& which, const Options& options, Loader& loader, const CaseRunner& check);

/// Runs this shard's cases.
SuiteResult runSuite(const std::string& command, const Suite& suite, const Options& options, Loader& loader,
                     const CaseRunner& check);

/// Does the same, for a command that loads the scenes itself. `runOne` must not throw.
SuiteResult runCases(const std::string& command, const Suite& suite, const Options& options, Loader& loader,
                     const std::function<CaseResult(const Case&)>& runOne);

/// Gives the path as a word of a command line, which is not taken for a flag.
std::string pathArgument(const Path& path);

/// Gives the command line that explains this case.
std::string explainCommand(const Case& which, const Options& options);

/// Gives the command line that accepts the changes in these scenes.
std::string acceptCommand(const std::string& command, std::span<const Path> paths, const Options& options);

/// Prints the warnings and the text, writes the reports that were asked for, and gives the verdict as an exit code.
ExitCode publish(const SuiteResult& suite, const Options& options);

}  // namespace quadshot::cli
