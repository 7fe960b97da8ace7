#include "cli/suite_run.h"

#include <algorithm>

#include "cli/console.h"
#include "core/base/text.h"
#include "core/check/results_json.h"
#include "core/platform/cpu.h"
#include "core/platform/output_file.h"
#include "core/platform/terminal.h"
#include "core/platform/worker_pool.h"
#include "core/report/suite_reports.h"

namespace quadshot::cli {

unsigned workerCount(const Suite& suite, const Options& options) {
    return static_cast<unsigned>(
        std::clamp<std::size_t>(suite.cases.size(), 1, options.jobs > 0 ? options.jobs : usableCores()));
}

std::string acceptCommand(const std::string& command, std::span<const Path> paths, const Options& options) {
    std::string text = "quadshot " + command;
    for (const Path& path : paths)
        text += ' ' + shellWord(path.string().starts_with('-') ? "./" + path.string() : path.string());
    return text + options.repeatedFlags + " --update";
}

SuiteResult runSuite(const std::string& command, const Suite& suite, const Options& options, Loader& loader,
                     const CaseRunner& judge) {
    std::vector<const Case*> own;
    SuiteResult results{.command = command,
                        .shard = options.shard,
                        .suiteId = suite.id(),
                        .accept = acceptCommand(command, options.paths, options)};
    for (const Case& each : suite.cases) {
        if (!each.isIn(options.shard)) continue;
        own.push_back(&each);
        results.cases.push_back({each.name, each.file.string()});
    }

    const auto work = [&](std::size_t job) {
        return toText(toJson(runCase(*own[job], loader, options.strict, [&](LoadedScene& scene, CaseResult& result) {
            scene.director.takesShortCuts = options.takesShortCuts;
            judge(scene, *own[job], result);
        })));
    };
    {
        Progress progress("scenes", own.size());
        const auto onAnswer = [&](std::size_t job, std::string answer) {
            results.cases[job] = readCaseResult({own[job]->name, std::move(answer)});
            progress.advance();
        };
        const auto onLoss = [&](std::size_t job, const std::string& cause) {
            results.cases[job].add(Verdict::Errored, {cause, {own[job]->file.string()}});
            progress.advance();
        };
        WorkerPool{workerCount(suite, options), options.timeout, work, onAnswer, onLoss}.run(own.size());
    }

    // Scenes share assets and a quadshot.json, and so their warnings.
    std::set<std::string> printed;
    for (const CaseResult& result : results.cases) {
        for (const Diagnostic& warning : result.warnings) {
            if (printed.insert(describe(warning)).second) printDiagnostic(warning);
        }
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
    const bool outputIsTaken = std::ranges::any_of(reports, [](const auto& report) { return report.first == "-"; });
    const std::string text = writeTerminalReport(suite, takesColor(outputIsTaken ? stderr : stdout));
    (outputIsTaken ? printToStderr : print)(options.github ? writeAnnotations(suite) + text : text);
    for (const auto& [file, write] : reports) {
        if (!file.empty()) writeFileAtomically(file, write(suite));
    }
    switch (suite.verdict()) {
        case Verdict::Failed: return ExitCode::CheckFailed;
        case Verdict::Errored: return ExitCode::BadInput;
        case Verdict::Fault: return ExitCode::EnvironmentFailed;
        default: return ExitCode::Done;
    }
}

}  // namespace quadshot::cli
