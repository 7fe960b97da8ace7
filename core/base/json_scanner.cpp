// RapidJSON reads the text, as nlohmann/json's lexer takes a third of a run on a project. Only an error goes to
// nlohmann/json, whose words for it are better.

#include "core/base/json_scanner.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>
#include <rapidjson/reader.h>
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

/// Gives RapidJSON the text, and keeps track of where each token starts. Strings are only measured, as nearly all of
/// them stand in the text as they are. The reader then never uses its stack, whose first push adds to a null pointer.
// NOLINTBEGIN(readability-identifier-naming)
class JsonStream {
public:
    using Ch = char;

    explicit JsonStream(std::string& text) : text_(text), at_(text.data()) {}

    char Peek() const { return *at_; }
    char Take() { return *at_++; }
    std::size_t Tell() const { return static_cast<std::size_t>(at_ - text_.data()); }

    char* PutBegin() {
        length_ = bits_ = 0;
        return at_;
    }
    void Put(char byte) {
        ++length_;
        bits_ |= static_cast<unsigned char>(byte);
    }
    std::size_t PutEnd(const char* /*begin*/) const { return length_; }

    /// Moves to the next token, past comments too. RapidJSON finds this in place of its own function.
    friend void SkipWhitespace(JsonStream& stream) { stream.skipToToken(); }

    bool wasAscii() const { return bits_ < 0x80; }
    JsonToken token() const {
        return {tokenStart_, 0, {line_, static_cast<int>(static_cast<std::ptrdiff_t>(tokenStart_) - beforeLine_)}};
    }

    /// Takes note of a token or a comment that may hold line ends, or characters of several bytes.
    void countColumnsOf(std::string_view spelling) {
        const TextPosition after = positionAfter(spelling, token().position);
        line_ = after.line;
        beforeLine_ = static_cast<std::ptrdiff_t>(tokenStart_ + spelling.size()) - after.column;
    }

private:
    void skipSpace() {
        char* at = at_;
        for (;; ++at) {
            while (*at == ' ') ++at;
            if (*at == '\n') {
                ++line_;
                beforeLine_ = at - text_.data();
            } else if (*at != '\t' && *at != '\r') {
                break;
            }
        }
        at_ = at;
        tokenStart_ = static_cast<std::uint32_t>(Tell());
    }

    /// One that is not whole is left for the reader to refuse.
    bool skipComment() {
        const std::string_view comment = std::string_view(text_).substr(Tell(), endOfJsonToken(text_, Tell()) - Tell());
        const bool isWhole = comment.starts_with("//") || (comment.size() > 3 && comment.ends_with("*/"));
        if (!isWhole || comment.find('\0') != std::string_view::npos) return false;
        countColumnsOf(comment);
        at_ += comment.size();
        return true;
    }

    /// It also blanks out a trailing comma.
    void skipToToken() {
        char* const start = at_;
        do {
            skipSpace();
        } while (*at_ == '/' && skipComment());
        if ((*at_ == ']' || *at_ == '}') && start != text_.data() && start[-1] == ',') start[-1] = ' ';
    }

    std::string& text_;
    char* at_;
    std::size_t length_ = 0;
    unsigned bits_ = 0;
    std::uint32_t tokenStart_ = 0;
    int line_ = 1;
    /// An offset in this line, less this, is its column.
    std::ptrdiff_t beforeLine_ = -1;
};

/// Takes the one string of a text.
struct StringTaker : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, StringTaker> {
    bool String(const char* start, rapidjson::SizeType size, bool /*isCopy*/) {
        text.assign(start, size);
        return true;
    }

    std::string text;
};
// NOLINTEND(readability-identifier-naming)

std::string unescape(std::string spelling) {
    rapidjson::InsituStringStream stream(spelling.data());
    StringTaker taker;
    rapidjson::Reader().Parse<rapidjson::kParseInsituFlag>(stream, taker);
    return std::move(taker.text);
}

/// Takes RapidJSON's SAX events, whose names it dictates, and notes each token.
class JsonScanner : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonScanner> {
public:
    explicit JsonScanner(Source& source) : source_(source), stream_(source.bytes) {
        constexpr std::size_t usualBytesPerToken = 10;
        scanned_.tokens.reserve(std::min<std::size_t>(source.bytes.size() / usualBytesPerToken, 1 << 20));
    }

    ScannedJson run() && {
        constexpr unsigned flags =
            rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseInsituFlag;
        if (!rapidjson::Reader().Parse<flags>(stream_, *this) || stream_.Tell() != source_.bytes.size()) refuse();
        return std::move(scanned_);
    }

    // NOLINTBEGIN(readability-identifier-naming)
    /// This takes null, true and false.
    bool Default() {
        countValue();
        takeToken();
        return true;
    }

    bool RawNumber(const char* /*text*/, rapidjson::SizeType /*size*/, bool /*isCopy*/) {
        countValue();
        const std::string_view number = takeToken();
        constexpr std::size_t digitsThatAlwaysFit = 300;
        const bool hasExponent = std::ranges::any_of(number, [](char c) { return c > '9'; });
        return (!hasExponent && number.size() <= digitsThatAlwaysFit) || nlohmann::json::accept(number);
    }

    bool String(const char* /*text*/, rapidjson::SizeType size, bool /*isCopy*/) {
        countValue();
        return takeString(size);
    }
    bool Key(const char* /*text*/, rapidjson::SizeType size, bool /*isCopy*/) { return takeString(size); }

    bool StartObject() { return open(); }
    bool StartArray() { return open(); }
    bool EndObject(rapidjson::SizeType count) { return close(count); }
    bool EndArray(rapidjson::SizeType count) { return close(count); }
    // NOLINTEND(readability-identifier-naming)

private:
    void countValue() {
        if (++values_ > limits::jsonValues.max)
            limits::jsonValues.check(values_, {source_.file, stream_.token().position});
    }

    std::string_view takeToken() {
        JsonToken& token = scanned_.tokens.emplace_back(stream_.token());
        token.size = static_cast<std::uint32_t>(stream_.Tell()) - token.offset;
        return {&source_.bytes[token.offset], token.size};
    }

    bool takeString(std::size_t length) {
        const std::string_view spelling = takeToken();
        const bool hasEscape = spelling.size() != length + 2;
        return (!hasEscape && stream_.wasAscii()) || takeRareString(spelling, hasEscape);
    }

    bool takeRareString(std::string_view text, bool hasEscape) {
        stream_.countColumnsOf(text);
        if (hasEscape)
            text = scanned_.unescaped.emplace_back(scanned_.tokens.back().offset, unescape(std::string(text))).second;
        return utf8::is_valid(text.begin(), text.end());
    }

    bool open() {
        countValue();
        open_.push_back(scanned_.tokens.size());
        const TextPosition start = scanned_.tokens.emplace_back(stream_.token()).position;
        if (std::ssize(open_) > limits::jsonDepth.max) limits::jsonDepth.check(open_.size(), {source_.file, start});
        return true;
    }

    bool close(std::uint32_t count) {
        scanned_.tokens[open_.back()].size = count;
        open_.pop_back();
        return true;
    }

    [[noreturn]] void refuse() {
        // Both libraries would take a NUL for the end of the text and drop the rest.
        if (const std::size_t nul = source_.bytes.find('\0'); nul != std::string::npos) {
            throw InputError({source_.file, positionAt(source_.bytes, nul)},
                             "not valid JSON: a NUL byte, as in a binary or UTF-16 file; save the file as UTF-8");
        }
        // A comma before a closing bracket is allowed, so the error is what else is lacking there.
        if (stream_.Peek() == ',' && (open_.empty() || open_.back() + 1 < scanned_.tokens.size())) {
            stream_.Take();
            SkipWhitespace(stream_);
        }
        ErrorFinder finder(source_);
        nlohmann::json::sax_parse(source_.bytes, &finder, nlohmann::json::input_format_t::json, true, true);
        throw InputError({source_.file, positionAt(source_.bytes, stream_.Tell())},
                         "not valid JSON: a number is out of range");
    }

    Source& source_;
    JsonStream stream_;
    std::int64_t values_ = 0;
    /// These are the tokens of the arrays and objects that have not ended yet.
    std::vector<std::size_t> open_;
    ScannedJson scanned_;
};

}  // namespace

ScannedJson scanJson(Source& source) {
    return JsonScanner(source).run();
}

}  // namespace quadshot
