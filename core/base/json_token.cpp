#include "core/base/json_token.h"

#include <algorithm>

namespace quadshot {

std::size_t endOfJsonToken(std::string_view text, std::size_t start) {
    const auto past = [&](std::size_t found, std::size_t length) {
        return std::min(found, text.size() - length) + length;
    };
    const std::string_view rest = text.substr(start);
    if (rest.starts_with("//")) return std::min(text.find_first_of("\r\n", start), text.size());
    if (rest.starts_with("/*")) return past(text.find("*/", start + 2), 2);
    std::size_t end = start + 1;
    if (rest[0] == '"') {
        while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
        return past(end, 1);
    }
    const auto inWord = [](char c) {
        return c == '-' || c == '+' || c == '.' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c == 'E';
    };
    while (inWord(rest[0]) && end < text.size() && inWord(text[end])) ++end;
    return end;
}

}  // namespace quadshot
