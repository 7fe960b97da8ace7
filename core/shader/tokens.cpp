#include "core/shader/tokens.h"

#include <algorithm>

#include "core/base/text.h"

namespace quadshot {

std::string withoutComments(std::string_view text) {
    std::string kept(withoutByteOrderMark(text));
    std::ranges::replace(kept, '\r', ' ');
    for (std::size_t at = kept.find('/'); at != std::string::npos; at = kept.find('/', at + 1)) {
        std::size_t end = at;
        // After a colon it is part of an address in a tooltip.
        if (kept.compare(at, 2, "//") == 0 && (at == 0 || kept[at - 1] != ':')) end = kept.find('\n', at);
        if (kept.compare(at, 2, "/*") == 0) end = std::min(kept.find("*/", at + 2), kept.size()) + 2;
        for (std::size_t i = at; i < std::min(end, kept.size()); ++i) kept[i] = kept[i] == '\n' ? '\n' : ' ';
    }
    return kept;
}

std::vector<GlslToken> tokensOf(std::string_view text) {
    const auto isInWord = [&](std::size_t at) {
        return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    std::vector<GlslToken> tokens;
    int depth = 0;
    int directives = 0;
    bool isInDirective = false;
    for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
        const char first = text[at];
        if (first == '\n' && isInDirective) isInDirective = tokens.back().text == "\\";
        if (std::isspace(static_cast<unsigned char>(first)) != 0) continue;
        while (isInWord(at) && isInWord(end)) ++end;
        if (first == '#' && !isInDirective) {
            isInDirective = true;
            ++directives;
        }
        if (!isInDirective && (first == '}' || first == ')')) depth = std::max(depth - 1, 0);
        tokens.push_back({text.substr(at, end - at), at, depth == 0, isInDirective ? directives : 0});
        if (!isInDirective && (first == '{' || first == '(')) ++depth;
    }
    return tokens;
}

std::vector<GlslToken> codeTokensOf(std::string_view text) {
    std::vector<GlslToken> tokens = tokensOf(text);
    std::erase_if(tokens, [](const GlslToken& token) { return token.directive != 0; });
    return tokens;
}

}  // namespace quadshot
