#include <fmt/format.h>

#include "core/base/text.h"
#include "core/report/suite_reports.h"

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

}  // namespace

std::string writeAnnotations(const SuiteResult& suite) {
    std::string text;
    for (const CaseResult& result : suite.worstFirst()) {
        for (const Finding& finding : result.findings) {
            const SourceLocation& location = finding.location;
            std::string message =
                printable(location.nodePath.empty() ? finding.message : location.nodePath + ": " + finding.message);
            for (const std::string& detail : finding.details) message += '\n' + printable(detail);
            if (!result.accept.empty()) message += "\nto accept: " + printable(result.accept);
            const std::string where = location.file.empty()
                                          ? ""
                                          : fmt::format("file={},line={},", annotationProperty(location.file),
                                                        std::max(location.position.line, 1));
            text += fmt::format("::error {}title={}::{}\n", where, annotationProperty(result.name),
                                percentEncoded(message, "%\n"));
        }
    }
    return text;
}

}  // namespace quadshot
