#include "core/scene/effect/glsl_tokens.h"

#include <algorithm>

namespace quadshot {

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

}  // namespace quadshot
