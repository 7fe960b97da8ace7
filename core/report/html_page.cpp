#include "core/report/html_page.h"

#include "core/check/results_json.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {

std::string fillPage(std::string page, const Json& data) {
    constexpr std::string_view style =
#include "embedded/page.css"
        ;
    // With no "<" in it, nothing in the data can end its script element.
    std::string json;
    for (const char c : toText(data)) {
        if (c == '<') {
            json += "\\u003c";
        } else {
            json += c;
        }
    }
    const auto fill = [&](std::string_view slot, std::string_view text) {
        page.replace(page.find(slot), slot.size(), text);
    };
    fill("/*STYLE*/", style);
    fill("\"DATA\"", json);
    return page;
}

std::string writeHtmlReport(const SuiteResult& suite) {
    const auto describeCase = [](const CaseResult& result) {
        return toJson(result)
            .set("lines", Json::arrayOf(describeFindings(result)))
            .set("warningLines", Json::arrayOf(describeWarnings(result.warnings)));
    };
    return fillPage(
#include "embedded/suite.html"
        , Json::Object{{"command", suite.command},
                       {"summary", suite.summary()},
                       {"coverageLines", Json::arrayOf(describeCoverage(suite))},
                       {"passed", suite.verdict() < Verdict::Failed},
                       {"accept", suite.canBeAccepted() ? suite.accept : ""},
                       {"warningLines", Json::arrayOf(describeWarnings(warningDigest(suite)))},
                       {"cases", Json::arrayOf(suite.worstFirst(), describeCase)}});
}

}  // namespace quadshot
