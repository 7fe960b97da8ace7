#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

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
std::size_t lengthOfProse(std::string_view text);

/// These are the words and the strings of a source, without its comments. They borrow the source.
class ScriptWords {
public:
    /// A string is split at each slash, as it may be a path. A step ends where a template puts in a value.
    enum class Kind : std::uint8_t { Word, String, Step, StatementEnd };

    struct Token {
        Kind kind;
        std::string_view text;
    };

    explicit ScriptWords(std::string_view source);

    const std::vector<Token>& tokens() const { return tokens_; }
    std::string_view before(std::string_view word) const { return {source_.data(), word.data()}; }
    std::string_view after(std::string_view word) const { return source_.substr(before(word).size() + word.size()); }

private:
    void addString(std::string_view text);

    std::string_view source_;
    std::vector<Token> tokens_;
};

}  // namespace quadshot::creator
