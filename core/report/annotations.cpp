#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

std::string percentEncoded(std::string_view text, std::string_view special) {
    std::string encoded;
    for (const char c : text)
        encoded +=
            special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", static_cast<int>(c));
    return encoded;
}

std::string annotationProperty(std::string_view text) {
    return percentEncoded(printable(text), "%:,");
}

/// `lines` follow the message, and are safe already.
std::string annotation(const Diagnostic& diagnostic, std::string_view title, std::span<const std::string> lines,
                       const NameInRepository& nameInRepository) {
    const SourceLocation& location = diagnostic.location;
    std::string message =
        printable(location.nodePath.empty() ? diagnostic.message : location.nodePath + ": " + diagnostic.message);
    if (diagnostic.kind) message += fmt::format(" [{}]", nameOf(*diagnostic.kind));
    for (const std::string& line : lines) message += '\n' + line;
    const std::string where = location.file.empty()
                                  ? ""
                                  : fmt::format("file={},line={},", annotationProperty(nameInRepository(location.file)),
                                                std::max(location.position.line, 1));
    return fmt::format("::{} {}title={}::{}\n",
                       diagnostic.severity == Severity::Note ? "notice" : nameOf(diagnostic.severity), where,
                       annotationProperty(title), percentEncoded(message, "%\n"));
}

/// GitHub shows ten annotations of each severity for a step, and drops the others in silence.
std::string withinGitHubsLimit(std::span<const std::string> annotations, Severity severity, std::string_view noun) {
    constexpr std::size_t limit = 10;
    if (annotations.size() <= limit) return joined(annotations, "");
    const std::string rest = fmt::format("and {} more {}, of {} in all; the log and the reports have them",
                                         annotations.size() - (limit - 1), noun, annotations.size());
    return joined(annotations.first(limit - 1), "") + annotation({severity, {}, rest}, "quadshot", {}, {});
}

}  // namespace

std::string writeAnnotations(const SuiteResult& suite, const NameInRepository& nameInRepository) {
    std::vector<std::string> errors;
    // Each scene's first error comes before any scene's second.
    std::vector<std::string> furtherErrors;
    std::vector<std::string> warnings;
    std::vector<std::string> notices;
    for (const CaseResult& result : suite.worstFirst()) {
        if (result.comparison && !result.isAsBefore()) {
            constexpr std::size_t maxLines = 20;
            const CaseComparison& comparison = *result.comparison;
            const std::string outcome = fmt::format(
                "{} {}", result.name, comparison.change == Change::Unchanged ? "renamed" : nameOf(comparison.change));
            notices.push_back(annotation(
                {Severity::Note, comparison.location.file.empty() ? SourceLocation{result.file} : comparison.location,
                 outcome},
                result.name, describeChange(result, maxLines), nameInRepository));
        }
        for (const Finding& finding : result.findings) {
            std::vector<std::string> lines;
            std::ranges::transform(finding.details, std::back_inserter(lines), printable);
            if (!result.accept.empty()) lines.push_back("to accept: " + printable(result.accept));
            (&finding == result.findings.data() ? errors : furtherErrors)
                .push_back(annotation({Severity::Error, finding.location, finding.message, finding.kind}, result.name,
                                      lines, nameInRepository));
        }
    }
    for (const Diagnostic& warning : warningDigest(suite))
        (warning.severity == Severity::Note ? notices : warnings)
            .push_back(annotation(warning, warning.kind ? nameOf(*warning.kind) : "quadshot", {}, nameInRepository));
    errors.insert(errors.end(), furtherErrors.begin(), furtherErrors.end());
    return withinGitHubsLimit(errors, Severity::Error, "errors") +
           withinGitHubsLimit(warnings, Severity::Warning, "warnings") +
           withinGitHubsLimit(notices, Severity::Note, "notices");
}

}  // namespace quadshot
