#include <algorithm>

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

}  // namespace

std::string writeAnnotations(const SuiteResult& suite, const NameInRepository& nameInRepository) {
    std::string text;
    for (const CaseResult& result : suite.worstFirst()) {
        if (result.comparison && !result.isAsBefore()) {
            constexpr std::size_t maxLines = 20;
            const Comparison& comparison = *result.comparison;
            const std::string outcome = fmt::format(
                "{} {}", result.name, comparison.change == Change::Unchanged ? "renamed" : nameOf(comparison.change));
            text += annotation(
                {Severity::Note, comparison.location.file.empty() ? SourceLocation{result.file} : comparison.location,
                 outcome},
                result.name, describeChange(result, maxLines), nameInRepository);
        }
        for (const Finding& finding : result.findings) {
            std::vector<std::string> lines;
            std::ranges::transform(finding.details, std::back_inserter(lines), printable);
            if (!result.accept.empty()) lines.push_back("to accept: " + printable(result.accept));
            text += annotation({Severity::Error, finding.location, finding.message, finding.kind}, result.name, lines,
                               nameInRepository);
        }
    }
    for (const Diagnostic& warning : warningDigest(suite))
        text += annotation(warning, warning.kind ? nameOf(*warning.kind) : "quadshot", {}, nameInRepository);
    return text;
}

}  // namespace quadshot
