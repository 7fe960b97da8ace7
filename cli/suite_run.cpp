#include "cli/suite_run.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "cli/backends.h"
#include "cli/console.h"
#include "cli/github.h"
#include "core/base/text.h"
#include "core/check/results_json.h"
#include "core/check/unmatched_entries.h"
#include "core/import/project_assets.h"
#include "core/platform/cpu.h"
#include "core/platform/output_file.h"
#include "core/platform/terminal.h"
#include "core/platform/worker_pool.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot::cli {
namespace {

using RunJob = std::function<CaseResult(std::size_t job)>;

void runInProcess(const RunJob& run, const Options& options, std::vector<CaseResult>& results) {
    if (options.timeout || options.jobs > 1)
        printDiagnostic({Severity::Note, {}, "--timeout and --jobs have no effect with --in-process"});
    Progress progress("scenes", results.size());
    for (std::size_t job = 0; job < results.size(); ++job) {
        results[job] = run(job);
        progress.advance();
    }
}

/// Each of `results` has its name and file already, for the job that never answers.
void runInWorkers(const RunJob& run, unsigned workers, const Options& options, std::vector<CaseResult>& results) {
    Progress progress("scenes", results.size());
    const auto work = [&](std::size_t job) { return toCompactText(toJson(run(job))); };
    const auto onAnswer = [&](std::size_t job, std::string answer) {
        results[job] = readCaseResult({results[job].name, std::move(answer)});
        progress.advance();
    };
    const auto onLoss = [&](std::size_t job, const std::string& cause) {
        results[job].add(Verdict::Errored, {cause, {results[job].file}});
        progress.advance();
    };
    WorkerPool{workers, options.timeLimit().value(), work, onAnswer, onLoss}.run(results.size());
}

/// The workers then inherit a Creator project's index, where each would read its own.
void readWhatCasesShare(const Case& which, Loader& loader) {
    try {
        if (!which.error) loader.assetsAround(which.file);
    } catch (const InputError&) {
        // The case reports it.
        return;
    }
}

unsigned workerCount(const Suite& suite, const Options& options) {
    if (options.inProcess) return 1;
    return static_cast<unsigned>(
        std::clamp<std::size_t>(suite.cases.size(), 1, options.jobs > 0 ? options.jobs : usableWorkers()));
}

}  // namespace

BackendChooser backendsForWorkers(const Suite& suite, const Options& options) {
    return BackendChooser(availableBackends(workerCount(suite, options) == 1 ? CoreUse::Exclusive : CoreUse::Shared));
}

std::string pathArgument(const Path& path) {
    return shellWord(path.string().starts_with('-') ? "./" + path.string() : path.string());
}

std::string explainCommand(const Case& which, const Options& options) {
    std::string command = "quadshot explain " + pathArgument(which.file);
    // `explain` takes one scene, and has no budgets. The case's own flags say which of the scene's cases it is.
    const std::set<std::string> others{"--hidden", "--baseline", "--allow-skipped", "--max-draw-calls",
                                       "--max-texture-bytes"};
    for (const std::string& flag : options.repeatedFlags) {
        if (!others.contains(flag.substr(0, flag.find(' ')))) command += ' ' + flag;
    }
    for (const std::string& path : std::span(which.flags.shown).subspan(options.flags.shown.size()))
        command += " --show " + shellWord(path);
    if (which.flags.language && !options.flags.language) command += " --language " + shellWord(*which.flags.language);
    if (which.flags.device && !options.flags.device) command += " --device " + shellWord(*which.flags.device);
    if (which.flags.size && !options.flags.size)
        command += fmt::format(" --size {}x{}", which.flags.size->width, which.flags.size->height);
    return command;
}

std::string acceptCommand(const std::string& command, std::span<const Path> paths, const Options& options) {
    std::string text = "quadshot " + command;
    for (const Path& path : paths) text += ' ' + pathArgument(path);
    for (const std::string& flag : options.repeatedFlags) text += ' ' + flag;
    return text + " --update";
}

CaseResult runCaseOfSuite(const Case& which, const Options& options, Loader& loader, const CaseRunner& check) {
    return runCase(which, loader, options.strict, [&](LoadedScene& scene, CaseResult& result) {
        scene.director.takesShortCuts = options.takesShortCuts;
        check(scene, which, result);
        if (options.coverage) result.coverage.emplace().observe(scene, loader.files());
    });
}

SuiteResult runSuite(const std::string& command, const Suite& suite, const Options& options, Loader& loader,
                     const CaseRunner& check) {
    return runCases(command, suite, options, loader,
                    [&](const Case& which) { return runCaseOfSuite(which, options, loader, check); });
}

SuiteResult runCases(const std::string& command, const Suite& suite, const Options& options, Loader& loader,
                     const std::function<CaseResult(const Case&)>& runOne) {
    std::vector<const Case*> own;
    SuiteResult results{.command = command,
                        .shard = options.shard,
                        .suiteId = suite.id(),
                        .accept = acceptCommand(command, options.paths, options),
                        .workingFolder = folderInWorkspace()};
    results.warnings = findUnmatchedEntries(suite, loader, options.strict);
    for (const Case& each : suite.cases) {
        if (!each.isIn(options.shard)) continue;
        own.push_back(&each);
        results.cases.push_back({each.name, each.file.string()});
    }

    const RunJob run = [&](std::size_t job) { return runOne(*own[job]); };
    if (options.inProcess) {
        runInProcess(run, options, results.cases);
    } else {
        if (own.size() > 1) readWhatCasesShare(*own.front(), loader);
        runInWorkers(run, workerCount(suite, options), options, results.cases);
    }
    if (options.coverage) results.coverage.emplace();
    for (CaseResult& result : results.cases) {
        if (const auto part = std::exchange(result.coverage, {}); part && results.coverage)
            results.coverage->add(*part);
    }
    return results;
}

ExitCode publish(const SuiteResult& suite, const Options& options) {
    using Writer = std::string (*)(const SuiteResult&);
    const Writer writeResults = [](const SuiteResult& results) { return toText(toJson(results)); };
    const std::array<std::pair<std::string, Writer>, 5> reports{{{options.results, writeResults},
                                                                 {options.junit, writeJUnitReport},
                                                                 {options.markdown, writeMarkdownReport},
                                                                 {options.html, writeHtmlReport},
                                                                 {options.json ? "-" : "", writeResults}}};
    for (const Diagnostic& warning : warningDigest(suite)) printDiagnostic(warning);
    const bool outputIsTaken = std::ranges::any_of(reports, [](const auto& report) { return report.first == "-"; });
    const std::string text = writeTerminalReport(suite, takesColor(outputIsTaken ? stderr : stdout));
    (outputIsTaken ? printToStderr : print)(options.github ? annotateInWorkspace(suite) + text : text);
    for (const auto& [file, write] : reports) {
        if (file.empty()) continue;
        if (isStepSummary(file)) {
            appendToFile(file, '\n' + write(suite));
        } else {
            writeFileAtomically(file, write(suite));
        }
    }
    switch (suite.verdict()) {
        case Verdict::Failed: return ExitCode::CheckFailed;
        case Verdict::Errored: return ExitCode::BadInput;
        case Verdict::Fault: return ExitCode::EnvironmentFailed;
        default: return ExitCode::Done;
    }
}

}  // namespace quadshot::cli
