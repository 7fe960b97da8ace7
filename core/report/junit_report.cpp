#include <algorithm>
#include <iterator>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "core/base/text.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

void appendOutput(pugi::xml_node parent, std::vector<std::string> lines, std::span<const Diagnostic> warnings) {
    std::ranges::move(describeWarnings(warnings), std::back_inserter(lines));
    if (!lines.empty()) parent.append_child("system-out").text() = joined(lines, "\n").c_str();
}

}  // namespace

std::string writeJUnitReport(const SuiteResult& suite) {
    pugi::xml_document document;
    pugi::xml_node group = document.append_child("testsuites").append_child("testsuite");
    const std::string className = printable("quadshot." + suite.command);
    const std::vector<CaseResult> cases = suite.worstFirst();
    std::map<std::string, int> counts;
    double seconds = 0;
    for (const CaseResult& result : cases) {
        pugi::xml_node test = group.append_child("testcase");
        test.append_attribute("classname") = className.c_str();
        test.append_attribute("name") = printable(result.name).c_str();
        test.append_attribute("file") = printable(result.file).c_str();
        test.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
        seconds += result.seconds;
        std::vector<std::string> change = describeChange(result);
        if (result.comparison && !result.isAsBefore())
            change.emplace(change.begin(), nameOf(result.comparison->change));
        appendOutput(test, std::move(change), result.warnings);
        if (result.verdict < Verdict::NoBudget) continue;
        const char* kind = result.verdict == Verdict::NoBudget ? "skipped"
                           : result.verdict == Verdict::Failed ? "failure"
                                                               : "error";
        ++counts[kind];
        // Some readers show only the attribute, and some only the text.
        pugi::xml_node outcome = test.prepend_child(kind);
        outcome.append_attribute("message") =
            result.findings.empty() ? "no budget" : printable(result.findings[0].message).c_str();
        outcome.text() = joined(describeFindings(result), "\n").c_str();
    }
    appendOutput(group, {}, suite.warnings);
    group.append_attribute("name") = className.c_str();
    group.append_attribute("tests") = cases.size();
    group.append_attribute("failures") = counts["failure"];
    group.append_attribute("errors") = counts["error"];
    group.append_attribute("skipped") = counts["skipped"];
    group.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

}  // namespace quadshot
