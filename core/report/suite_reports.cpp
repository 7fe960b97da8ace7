#include "core/report/suite_reports.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {

std::string_view describeOutcome(const CaseResult& result) {
    if (!result.comparison || result.isBad()) return nameOf(result.verdict);
    return result.isOnlyRenamed() ? "renamed" : nameOf(result.comparison->change);
}

std::vector<std::string> describeChange(const CaseResult& result, std::size_t maxLines) {
    if (!result.comparison) return {};
    const CaseComparison& comparison = *result.comparison;
    std::vector<std::string> lines;
    if (!comparison.renamedFrom.empty()) lines.push_back("renamed from " + printable(comparison.renamedFrom));
    std::ranges::transform(comparison.lines, std::back_inserter(lines), printable);
    if (lines.size() > maxLines) {
        // The last ones are about the whole frame.
        constexpr std::ptrdiff_t keptAtEnd = 3;
        const std::size_t leftOut = lines.size() - maxLines + 1;
        const auto gap =
            lines.erase(lines.end() - keptAtEnd - static_cast<std::ptrdiff_t>(leftOut), lines.end() - keptAtEnd);
        lines.insert(gap, fmt::format("({} more lines are in --html and --results)", leftOut));
    }
    return lines;
}

std::string describeMeasures(const CaseResult& result) {
    if (result.comparison) {
        const std::optional<std::size_t> before = result.comparison->drawCallsBefore;
        if (!result.comparison->wasDrawn) return before ? "had " + counted(*before, "draw call") : "";
        return (before ? fmt::format("{} -> ", *before) : "") + counted(result.drawCalls, "draw call");
    }
    std::vector<std::string> parts;
    for (const Measure& measure : result.measures) {
        parts.push_back(fmt::format("{} {}/{}{}", measure.subject, measure.value, measure.limit,
                                    measure.source == "budget" ? "" : " (" + measure.source + ")"));
    }
    if (parts.empty() && result.verdict < Verdict::Failed) return counted(result.drawCalls, "draw call");
    return joined(parts, ", ");
}

std::vector<std::string> describeFindings(const CaseResult& result) {
    std::vector<std::string> lines;
    for (const Finding& finding : result.findings) {
        lines.push_back(describe(Diagnostic{Severity::Error, finding.location, finding.message, finding.kind}));
        for (const std::string& detail : finding.details) lines.push_back("  " + printable(detail));
    }
    if (!result.accept.empty()) lines.push_back("to accept: " + printable(result.accept));
    return lines;
}

std::vector<std::string> describeCoverage(const SuiteResult& suite) {
    if (!suite.coverage) return {};
    std::vector<std::string> lines;
    for (const SourceLocation& node : suite.coverage->notDrawn()) {
        const std::string line = node.position.line > 0 ? fmt::format(":{}", node.position.line) : "";
        lines.push_back(printable(fmt::format("not drawn {}{}  {}", node.file, line, node.nodePath)));
    }
    lines.push_back(suite.coverage->summary());
    return lines;
}

}  // namespace quadshot
