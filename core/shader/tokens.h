#pragma once

#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace quadshot {

/// A token is a word, a number, or one other character.
struct GlslToken {
    std::string_view text;
    std::size_t offset = 0;
    /// It is inside no braces or brackets. One that opens or closes them is outside.
    bool isAtFileLevel = false;
    /// This is the number of the preprocessor directive that the token is part of, from 1. Outside any, it is 0.
    int directive = 0;

    bool isName() const {
        return !text.empty() && (std::isalpha(static_cast<unsigned char>(text[0])) != 0 || text[0] == '_');
    }
    std::size_t end() const { return offset + text.size(); }
};

/// Puts spaces in place of comments and carriage returns, so that all else stays where it is.
std::string withoutComments(std::string_view text);

/// The text must have no comments.
std::vector<GlslToken> tokensOf(std::string_view text);
/// Gives the same, without the directives.
std::vector<GlslToken> codeTokensOf(std::string_view text);

}  // namespace quadshot
