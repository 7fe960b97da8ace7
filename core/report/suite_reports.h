#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "core/check/results.h"

/// One writer for each format. Each owns its escaping, so that a name from a scene stays text.
namespace quadshot {

std::string writeTerminalReport(const SuiteResult& suite, bool colored);
std::string writeJUnitReport(const SuiteResult& suite);
/// For a pull request or a step summary.
std::string writeMarkdownReport(const SuiteResult& suite);
/// Turns a file's name in the results into the one that GitHub knows it by.
using NameInRepository = std::function<std::string(const std::string& file)>;
/// GitHub's workflow commands.
std::string writeAnnotations(const SuiteResult& suite, const NameInRepository& nameInRepository);
std::string writeHtmlReport(const SuiteResult& suite);

/// "drawCalls 3/5, vertices 18/30", or the count alone where there is no limit. Not escaped.
std::string describeMeasures(const CaseResult& result);
/// Its verdict, or for a case of `compare` that passed, what became of it.
std::string_view describeOutcome(const CaseResult& result);
/// How a case of `compare` has changed, as lines that are safe on a terminal. `maxLines` is at least 4.
std::vector<std::string> describeChange(const CaseResult& result, std::size_t maxLines = SIZE_MAX);
/// A case's findings with their details, and the command that accepts them, as lines that are safe on a terminal.
std::vector<std::string> describeFindings(const CaseResult& result);

/// A line for each node that no case drew, and the share that was drawn. Empty if coverage was not asked for.
std::vector<std::string> describeCoverage(const SuiteResult& suite);

}  // namespace quadshot
