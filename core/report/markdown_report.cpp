#include <algorithm>
#include <cctype>
#include <cstdint>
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

/// Gives as many of the lines as fit, and a count of the rest. An indented block has no fence that a name could close.
std::string codeBlock(std::span<const std::string> lines, std::size_t maxBytes = SIZE_MAX) {
    constexpr std::string_view lineStart = "\n    ";
    std::string block;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        block += lineStart;
        if (block.size() + lines[i].size() > maxBytes) {
            block += fmt::format("{} more did not fit", lines.size() - i);
            break;
        }
        block += lines[i];
    }
    return block + '\n';
}

/// A scene can have a budget on each of its nodes.
std::string measuresCell(const CaseResult& result) {
    constexpr std::size_t maxBytes = 1000;
    const std::string measures = describeMeasures(result);
    return markdownText(measures.size() > maxBytes ? shortened(measures) : measures);
}

std::string settingsSection(const SuiteResult& suite) {
    if (suite.settingsChanges.empty()) return "";
    constexpr std::size_t maxBytes = 4000;
    std::vector<std::string> lines;
    std::ranges::transform(suite.settingsChanges, std::back_inserter(lines), printable);
    return "The settings changed:\n" + codeBlock(lines, maxBytes) + "\n";
}

std::string warningsSection(const SuiteResult& suite) {
    constexpr std::size_t maxBytes = 15'000;
    std::vector<Diagnostic> digest = warningDigest(suite);
    std::ranges::stable_sort(digest, std::greater{}, &Diagnostic::severity);
    const std::vector<std::string> lines = describeWarnings(digest);
    return lines.empty() ? "" : "\n### Warnings and notes\n" + codeBlock(lines, maxBytes);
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
        const std::size_t used = table.size() + details.size() + warnings.size();
        if (used > maxBytes) {
            ++leftOut;
            continue;
        }
        table += fmt::format("| {0} | {1}{2}{1} | {3} |\n", markdownText(result.name), result.isBad() ? "**" : "",
                             describeOutcome(result), measuresCell(result));
        constexpr std::size_t maxLines = 20;
        std::vector<std::string> lines = describeChange(result, maxLines);
        if (result.isBad()) std::ranges::move(describeFindings(result), std::back_inserter(lines));
        // A case leaves half of the room for those after it, unless little is left.
        constexpr std::size_t minRoom = 2000;
        const std::size_t room = std::max((maxBytes - used) / 2, minRoom);
        if (!lines.empty()) details += "\n### " + markdownText(result.name) + "\n" + codeBlock(lines, room);
    }
    std::string text = fmt::format("## quadshot {}: {}\n\n{}\n\n{}", markdownText(suite.command),
                                   suite.verdict() < Verdict::Failed ? "passed" : "failed",
                                   suite.against.empty() ? suite.summary() : markdownText(suite.summary()),
                                   settingsSection(suite) + table);
    if (leftOut > 0) text += "\n" + counted(leftOut, "more scene") + " did not fit.\n";
    if (suite.coverage) text += "\n" + suite.coverage->summary() + "\n";
    text += details + warnings;
    if (suite.canBeAccepted()) text += "\nTo accept all changes:\n" + codeBlock(std::array{printable(suite.accept)});
    return text;
}

}  // namespace quadshot
