// nlohmann/json gives no positions, and its lexer took a third of a run on a project. So it only decodes escapes, and
// finds the words for an error.

#include "core/base/json_scanner.h"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include <nlohmann/json.hpp>
#include <utf8.h>

#include "core/base/json_token.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// Takes nlohmann's SAX events, whose names it dictates, and throws the first error.
// NOLINTBEGIN(readability-identifier-naming)
class ErrorFinder : public nlohmann::detail::json_sax_acceptor<nlohmann::json> {
public:
    explicit ErrorFinder(const Source& source) : source_(source) {}

    bool parse_error(std::size_t offset, const std::string& token, const nlohmann::json::exception& error) const {
        for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
            const std::size_t line = source_.bytes.rfind('\n', std::max<std::size_t>(offset, 1) - 1) + 1;
            if (std::string_view(source_.bytes).substr(line).starts_with(marker))
                throw InputError({source_.file, positionAt(source_.bytes, line)},
                                 "not valid JSON: the file has the conflict markers of a merge; resolve the conflict");
        }
        // Drops the library's "[json.exception...] parse error at line 1, column 2: " prefix.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        std::string message = "not valid JSON: " + shortened(cause);
        if (cause.find("UTF-8") != std::string_view::npos) message += "; save the file as UTF-8";
        if (cause.find("after backslash") != std::string_view::npos) message += R"(; write a path with / or \\)";
        if (token.ends_with('\'') || token.ends_with('\xE2')) message += "; strings take straight double quotes";
        throw InputError({source_.file, positionAt(source_.bytes, std::max<std::size_t>(offset, 1) - 1)}, message);
    }

private:
    const Source& source_;
};
// NOLINTEND(readability-identifier-naming)

/// Each loop ends at the NUL that follows a std::string.
class JsonScanner {
public:
    explicit JsonScanner(Source& source) : source_(source), start_(source.bytes.data()), at_(start_) {
        constexpr std::size_t usualBytesPerToken = 10;
        scanned_.tokens.reserve(std::min<std::size_t>(source.bytes.size() / usualBytesPerToken, 1 << 20));
    }

    ScannedJson run() && {
        skipBlanks();
        scanValue(0);
        skipBlanks();
        if (offset() != source_.bytes.size()) refuse();
        return std::move(scanned_);
    }

private:
    std::size_t offset() const { return static_cast<std::size_t>(at_ - start_); }
    TextPosition position() const { return {line_, static_cast<int>(at_ - start_ - beforeLine_)}; }

    /// A comma before a closing bracket is allowed, so the error is what else is lacking there.
    void blankTrailingComma() const {
        const std::string& text = source_.bytes;
        if (*at_ != ',' || offset() == 0) return;
        const std::size_t before = text.find_last_not_of(" \t\r\n", offset() - 1);
        const std::size_t after = text.find_first_not_of(" \t\r\n", offset() + 1);
        if (before == std::string::npos || after == std::string::npos) return;
        if (text[before] != '[' && text[before] != '{' && (text[after] == ']' || text[after] == '}')) *at_ = ' ';
    }

    [[noreturn]] void refuse() const {
        // The library would take a NUL for the end of the text and drop the rest.
        if (const std::size_t nul = source_.bytes.find('\0'); nul != std::string::npos) {
            throw InputError({source_.file, positionAt(source_.bytes, nul)},
                             "not valid JSON: a NUL byte, as in a binary or UTF-16 file; save the file as UTF-8");
        }
        blankTrailingComma();
        ErrorFinder finder(source_);
        nlohmann::json::sax_parse(source_.bytes, &finder, nlohmann::json::input_format_t::json, true, true);
        throw InputError({source_.file, position()}, "not valid JSON: an unexpected character");
    }

    /// This is for a token that may hold line ends, or characters of several bytes.
    std::string_view takeWholeToken() {
        const std::string_view token(at_, endOfJsonToken(source_.bytes, offset()) - offset());
        const TextPosition after = positionAfter(token, position());
        at_ += token.size();
        line_ = after.line;
        beforeLine_ = at_ - start_ - after.column;
        return token;
    }

    void skipComment() {
        const std::string_view comment = takeWholeToken();
        const bool isWhole = comment.starts_with("//") || (comment.size() >= 4 && comment.ends_with("*/"));
        if (!isWhole || comment.find('\0') != std::string_view::npos) refuse();
    }

    void skipBlanks() {
        for (;;) {
            char* at = at_;
            while (*at == ' ' || *at == '\t' || *at == '\r') ++at;
            at_ = at;
            if (*at == '\n') {
                ++line_;
                beforeLine_ = at_++ - start_;
            } else if (*at == '/') {
                skipComment();
            } else {
                return;
            }
        }
    }

    /// Returns its number.
    std::size_t startToken() {
        scanned_.tokens.push_back({static_cast<std::uint32_t>(offset()), 0, position()});
        return scanned_.tokens.size() - 1;
    }

    void endToken() {
        JsonToken& token = scanned_.tokens.back();
        token.size = static_cast<std::uint32_t>(offset()) - token.offset;
    }

    void scanUnusualString() {
        const std::string_view token = takeWholeToken();
        if (token.find('\\') != std::string_view::npos) {
            auto decoded = nlohmann::json::parse(token, nullptr, false);
            if (!decoded.is_string()) refuse();
            scanned_.unescaped.emplace_back(scanned_.tokens.back().offset, std::move(decoded.get_ref<std::string&>()));
            return;
        }
        const auto isControl = [](char c) { return static_cast<unsigned char>(c) < ' '; };
        if (token.size() < 2 || !token.ends_with('"') || std::ranges::any_of(token, isControl) ||
            !utf8::is_valid(token.begin(), token.end()))
            refuse();
    }

    void scanString() {
        char* at = at_ + 1;
        // A byte above 127 is negative.
        while (*at != '"' && *at != '\\' && static_cast<signed char>(*at) >= ' ') ++at;
        if (*at == '"') {
            at_ = at + 1;
        } else {
            scanUnusualString();
        }
    }

    bool take(char wanted) {
        if (*at_ != wanted) return false;
        ++at_;
        return true;
    }

    void scanDigits() {
        char* at = at_;
        while (*at >= '0' && *at <= '9') ++at;
        if (at == at_) refuse();
        at_ = at;
    }

    void scanNumber() {
        const char* first = at_;
        take('-');
        if (!take('0')) scanDigits();
        if (take('.')) scanDigits();
        const bool hasExponent = take('e') || take('E');
        if (hasExponent && !take('+')) take('-');
        if (hasExponent) scanDigits();
        constexpr std::size_t digitsThatAlwaysFit = 300;
        const std::string_view number(first, static_cast<std::size_t>(at_ - first));
        if ((hasExponent || number.size() > digitsThatAlwaysFit) && !nlohmann::json::accept(number)) refuse();
    }

    void scanWord(std::string_view word) {
        for (const char letter : word) {
            if (!take(letter)) refuse();
        }
    }

    void scanKey() {
        if (*at_ != '"') refuse();
        startToken();
        scanString();
        endToken();
        skipBlanks();
        if (!take(':')) refuse();
        skipBlanks();
    }

    /// Returns how many values it has.
    std::uint32_t scanContainer(int depth) {
        if (depth > limits::jsonDepth.max) limits::jsonDepth.check(depth, {source_.file, position()});
        const char closer = *at_++ == '{' ? '}' : ']';
        skipBlanks();
        std::uint32_t count = 0;
        for (bool hasMore = *at_ != closer; hasMore; ++count) {
            if (closer == '}') scanKey();
            scanValue(depth);
            skipBlanks();
            hasMore = takeComma();
        }
        if (!take(closer)) refuse();
        return count;
    }

    /// Returns whether a value follows.
    bool takeComma() {
        char* comma = at_;
        if (!take(',')) return false;
        skipBlanks();
        if (*at_ != ']' && *at_ != '}') return true;
        *comma = ' ';
        return false;
    }

    void scanValue(int depth) {
        if (++values_ > limits::jsonValues.max) limits::jsonValues.check(values_, {source_.file, position()});
        const std::size_t token = startToken();
        switch (*at_) {
            case '[':
            case '{': {
                const std::uint32_t count = scanContainer(depth + 1);
                scanned_.tokens[token].size = count;
                return;
            }
            case '"': scanString(); break;
            case 't': scanWord("true"); break;
            case 'f': scanWord("false"); break;
            case 'n': scanWord("null"); break;
            default: scanNumber();
        }
        endToken();
    }

    const Source& source_;
    char* start_;
    char* at_;
    int line_ = 1;
    /// An offset in this line, less this, is its column.
    std::ptrdiff_t beforeLine_ = -1;
    std::int64_t values_ = 0;
    ScannedJson scanned_;
};

}  // namespace

ScannedJson scanJson(Source& source) {
    return JsonScanner(source).run();
}

}  // namespace quadshot
