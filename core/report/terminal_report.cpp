#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/report/suite_reports.h"

namespace quadshot {
namespace {

std::string inVerdictColor(std::string_view text, Verdict verdict, bool colored) {
    const int code = verdict >= Verdict::Failed ? 31 : verdict == Verdict::Passed ? 32 : 33;
    return colored ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

}  // namespace

std::string writeTerminalReport(const SuiteResult& suite, bool colored) {
    // The worst comes last, where a log is read first.
    std::vector<CaseResult> cases = suite.worstFirst();
    std::ranges::stable_sort(cases, {}, &CaseResult::verdict);
    // A long list of what passed would hide the rest.
    constexpr std::ptrdiff_t maxPassesListed = 50;
    const bool listsPasses =
        suite.command != "test" && std::ranges::count(cases, Verdict::Passed, &CaseResult::verdict) <= maxPassesListed;
    std::string text;
    for (const std::string& line : suite.settingsChanges) text += "settings  " + printable(line) + "\n";
    for (const std::string& line : describeCoverage(suite)) text += line + "\n";
    std::string lastFault;
    for (const CaseResult& result : cases) {
        if (result.comparison ? result.isAsBefore() : result.verdict == Verdict::Passed && !listsPasses) continue;
        const std::string measures = printable(describeMeasures(result));
        text += fmt::format("{} {}{}\n",
                            inVerdictColor(fmt::format("{:9}", describeOutcome(result)), result.verdict, colored),
                            printable(result.name), measures.empty() ? "" : "  " + measures);
        constexpr std::size_t maxLines = 20;
        for (const std::string& line : describeChange(result, maxLines)) text += "  " + line + "\n";
        // With no GL, every scene has the same thing to say.
        if (result.verdict == Verdict::Fault &&
            std::exchange(lastFault, result.findings.back().message) == result.findings.back().message)
            continue;
        for (const std::string& line : describeFindings(result)) text += "  " + line + "\n";
    }
    for (const std::string& file : suite.pruned) text += "removed   " + printable(file) + "\n";
    const auto acceptable =
        std::ranges::count_if(cases, [](const CaseResult& result) { return !result.accept.empty(); });
    if (acceptable > 1) text += "to accept all: " + printable(suite.accept) + "\n";
    return text +
           inVerdictColor(suite.summary(), suite.verdict() < Verdict::Failed ? Verdict::Passed : Verdict::Failed,
                          colored) +
           "\n";
}

}  // namespace quadshot
