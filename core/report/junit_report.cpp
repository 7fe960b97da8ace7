#include <map>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "core/base/text.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

void appendWarnings(pugi::xml_node parent, std::span<const Diagnostic> warnings) {
    const std::vector<std::string> lines = describeWarnings(warnings);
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
        appendWarnings(test, result.warnings);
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
    appendWarnings(group, suite.warnings);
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
