#include <algorithm>
#include <cctype>
#include <iterator>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

/// Character references stay text in a table cell, and make no link, mention or emoji.
std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        // An underscore after a letter cannot begin emphasis.
        const bool joinsWord =
            c == '_' && !escaped.empty() && std::isalnum(static_cast<unsigned char>(escaped.back())) != 0;
        const bool isHarmless = joinsWord || std::ispunct(static_cast<unsigned char>(c)) == 0 ||
                                std::string_view("/.,()-;").find(c) != std::string_view::npos;
        escaped += isHarmless ? std::string(1, c) : fmt::format("&#{};", static_cast<int>(c));
    }
    return escaped;
}

/// An indented block has no fence that a name could close.
std::string codeBlock(std::span<const std::string> lines) {
    return "\n    " + joined(lines, "\n    ") + "\n";
}

std::string warningsSection(const SuiteResult& suite) {
    constexpr std::size_t maxBytes = 15'000;
    std::vector<Diagnostic> digest = warningDigest(suite);
    std::ranges::stable_sort(digest, std::greater{}, &Diagnostic::severity);
    std::vector<std::string> lines;
    std::size_t bytes = 0;
    for (std::string& line : describeWarnings(digest)) {
        bytes += line.size();
        if (bytes > maxBytes) {
            lines.push_back(fmt::format("{} more did not fit", digest.size() - lines.size()));
            break;
        }
        lines.push_back(std::move(line));
    }
    return lines.empty() ? "" : "\n### Warnings and notes\n" + codeBlock(lines);
}

}  // namespace

std::string writeMarkdownReport(const SuiteResult& suite) {
    // A comment on a pull request holds 65,536 characters.
    constexpr std::size_t maxBytes = 55'000;
    std::string table = fmt::format("| scene | result | {} |\n| --- | --- | --- |\n",
                                    suite.against.empty() ? "measured / limit" : "cost");
    const std::string warnings = warningsSection(suite);
    std::string details;
    std::size_t leftOut = 0;
    std::vector<CaseResult> cases = suite.worstFirst();
    std::erase_if(cases, [](const CaseResult& result) { return result.isAsBefore(); });
    if (cases.empty()) table.clear();
    for (const CaseResult& result : cases) {
        if (table.size() + details.size() + warnings.size() > maxBytes) {
            ++leftOut;
            continue;
        }
        table += fmt::format("| {0} | {1}{2}{1} | {3} |\n", markdownText(result.name), result.isBad() ? "**" : "",
                             describeOutcome(result), markdownText(describeMeasures(result)));
        constexpr std::size_t maxLines = 20;
        std::vector<std::string> lines = describeChange(result, maxLines);
        if (result.isBad()) std::ranges::move(describeFindings(result), std::back_inserter(lines));
        if (!lines.empty()) details += "\n### " + markdownText(result.name) + "\n" + codeBlock(lines);
    }
    std::string text = fmt::format("## quadshot {}: {}\n\n{}\n\n{}", markdownText(suite.command),
                                   suite.verdict() < Verdict::Failed ? "passed" : "failed",
                                   suite.against.empty() ? suite.summary() : markdownText(suite.summary()), table);
    if (leftOut > 0) text += "\n" + counted(leftOut, "more scene") + " did not fit.\n";
    if (suite.coverage) text += "\n" + suite.coverage->summary() + "\n";
    text += details + warnings;
    if (suite.canBeAccepted()) text += "\nTo accept all changes:\n" + codeBlock(std::array{printable(suite.accept)});
    return text;
}

}  // namespace quadshot
