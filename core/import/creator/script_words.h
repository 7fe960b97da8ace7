#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace quadshot::creator {

inline bool isInIdentifier(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
           byte > 0x7F;
}

/// It is empty if the text starts with something else.
inline std::string_view identifierAtStartOf(std::string_view text) {
    return text.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(text, isInIdentifier) - text.begin()));
}

/// Gives the length of the comment, or of the string on one line, that the text starts with. It is 0 if there is none.
inline std::size_t lengthOfProse(std::string_view text) {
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

}  // namespace quadshot::creator
