#include "core/import/creator/script_words.h"

#include <cstddef>

#include "core/base/text.h"

namespace quadshot::creator {
namespace {

bool startsWithStatementEnd(std::string_view text) {
    if (text[0] != '\n') return text[0] == ';';
    // A chain of calls may be broken over lines.
    const std::size_t next = text.find_first_not_of(" \t", 1);
    return next == std::string_view::npos || text[next] != '.';
}

}  // namespace

std::size_t lengthOfProse(std::string_view text) {
    if (text[0] != '/' && text[0] != '"' && text[0] != '\'' && text[0] != '`') return 0;
    if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    if (text[0] == '/') return 0;
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == text[0] || text[at] == '\n') return at + 1;
        if (text[at] == '\\') ++at;
    }
    return text.size();
}

ScriptWords::ScriptWords(std::string_view source) : source_(source) {
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view rest = source.substr(at);
        const std::size_t prose = lengthOfProse(rest);
        const std::string_view word = identifierAtStartOf(rest);
        if (prose > 2 && rest[0] != '/') addString(rest.substr(1, prose - 2));
        if (!word.empty()) tokens_.push_back({Kind::Word, word});
        if (startsWithStatementEnd(rest)) tokens_.push_back({Kind::StatementEnd, {}});
        at += std::max<std::size_t>({prose, word.size(), 1});
    }
}

void ScriptWords::addString(std::string_view text) {
    tokens_.push_back({Kind::String, text});
    for (const std::string_view step : split(text, '/'))
        tokens_.push_back({Kind::Step, step.substr(0, step.find("${"))});
}

}  // namespace quadshot::creator
