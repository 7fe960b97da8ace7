// RapidJSON reads the text, as nlohmann/json's lexer takes a third of a run on a project. Only an error goes to
// nlohmann/json, whose words for it are better.

#include "core/base/json_scanner.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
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

/// RapidJSON decodes each string into this stream's own buffer, so the text stays as it is. The reader then never
/// uses its stack, whose first push adds to a null pointer.
// NOLINTBEGIN(readability-identifier-naming, *-c-arrays)
class JsonStream {
public:
    using Ch = char;

    explicit JsonStream(const std::string& text)
        : start_(text.c_str()), at_(start_), decoded_(std::make_unique_for_overwrite<char[]>(text.size() + 1)) {}

    char Peek() const { return *at_; }
    char Take() { return *at_++; }
    std::size_t Tell() const { return static_cast<std::size_t>(at_ - start_); }

    char* PutBegin() { return decodedEnd_ = decoded_.get(); }
    void Put(char byte) { *decodedEnd_++ = byte; }
    std::size_t PutEnd(const char* begin) const { return static_cast<std::size_t>(decodedEnd_ - begin); }

private:
    const char* start_;
    const char* at_;
    std::unique_ptr<char[]> decoded_;
    char* decodedEnd_ = nullptr;
};
// NOLINTEND(readability-identifier-naming, *-c-arrays)

/// Takes RapidJSON's SAX events, whose names it dictates, and notes where each token stands.
class JsonScanner : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonScanner> {
public:
    explicit JsonScanner(Source& source) : source_(source), stream_(source.bytes) {
        constexpr std::size_t usualBytesPerToken = 10;
        scanned_.tokens.reserve(std::min<std::size_t>(source.bytes.size() / usualBytesPerToken, 1 << 20));
    }

    ScannedJson run() && {
        constexpr unsigned flags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                                   rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseInsituFlag;
        if (!rapidjson::Reader().Parse<flags>(stream_, *this) || stream_.Tell() != source_.bytes.size()) refuse();
        return std::move(scanned_);
    }

    // NOLINTBEGIN(readability-identifier-naming)
    /// This takes null, true and false.
    bool Default() {
        takeToken(startValue());
        return true;
    }

    bool RawNumber(const char* /*text*/, rapidjson::SizeType /*size*/, bool /*isCopy*/) {
        const std::string_view number = takeToken(startValue());
        constexpr std::size_t digitsThatAlwaysFit = 300;
        const bool hasExponent = std::ranges::any_of(number, [](char c) { return c > '9'; });
        return (!hasExponent && number.size() <= digitsThatAlwaysFit) || nlohmann::json::accept(number);
    }

    bool String(const char* text, rapidjson::SizeType size, bool /*isCopy*/) {
        return takeString(startValue(), {text, size});
    }
    bool Key(const char* text, rapidjson::SizeType size, bool /*isCopy*/) {
        return takeString(startToken(), {text, size});
    }

    bool StartObject() { return open(); }
    bool StartArray() { return open(); }
    bool EndObject(rapidjson::SizeType count) { return close(count); }
    bool EndArray(rapidjson::SizeType count) { return close(count); }
    // NOLINTEND(readability-identifier-naming)

private:
    TextPosition position() const { return {line_, static_cast<int>(static_cast<std::ptrdiff_t>(at_) - beforeLine_)}; }

    /// Moves over text that may hold line ends, or characters of several bytes.
    void passOver(std::string_view text) {
        const TextPosition after = positionAfter(text, position());
        at_ += text.size();
        line_ = after.line;
        beforeLine_ = static_cast<std::ptrdiff_t>(at_) - after.column;
    }

    /// Moves from the end of a token to the start of the next, and blanks out a trailing comma on the way.
    void skipToToken() {
        std::string& text = source_.bytes;
        std::optional<std::size_t> comma;
        for (;;) {
            std::size_t at = at_;
            while (text[at] == ' ' || text[at] == '\t' || text[at] == '\r' || text[at] == ':') ++at;
            at_ = at;
            if (text[at] == '\n') {
                ++line_;
                beforeLine_ = static_cast<std::ptrdiff_t>(at_++);
            } else if (text[at] == ',' && !comma) {
                comma = at_++;
            } else if (text[at] == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
                passOver(std::string_view(text).substr(at, endOfJsonToken(text, at) - at));
            } else {
                if (comma && (text[at] == ']' || text[at] == '}')) text[*comma] = ' ';
                return;
            }
        }
    }

    JsonToken& startToken() {
        skipToToken();
        return scanned_.tokens.emplace_back(JsonToken{static_cast<std::uint32_t>(at_), 0, position()});
    }

    JsonToken& startValue() {
        JsonToken& token = startToken();
        if (++values_ > limits::jsonValues.max) limits::jsonValues.check(values_, {source_.file, token.position});
        return token;
    }

    std::string_view takeToken(JsonToken& token) {
        at_ = stream_.Tell();
        token.size = static_cast<std::uint32_t>(at_) - token.offset;
        return {&source_.bytes[token.offset], token.size};
    }

    bool takeString(JsonToken& token, std::string_view text) {
        const std::string_view spelling = takeToken(token);
        if (spelling.size() != text.size() + 2) scanned_.unescaped.emplace_back(token.offset, text);
        if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return true;
        at_ = token.offset;
        passOver(spelling);
        return utf8::is_valid(text.begin(), text.end());
    }

    bool open() {
        const TextPosition start = startValue().position;
        ++at_;
        open_.push_back(scanned_.tokens.size() - 1);
        if (std::ssize(open_) > limits::jsonDepth.max) limits::jsonDepth.check(open_.size(), {source_.file, start});
        return true;
    }

    bool close(std::uint32_t count) {
        skipToToken();
        ++at_;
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
        if (at_ > 0 && source_.bytes[at_ - 1] != '[' && source_.bytes[at_ - 1] != '{') skipToToken();
        ErrorFinder finder(source_);
        nlohmann::json::sax_parse(source_.bytes, &finder, nlohmann::json::input_format_t::json, true, true);
        throw InputError({source_.file, positionAt(source_.bytes, stream_.Tell())},
                         "not valid JSON: a number is out of range");
    }

    Source& source_;
    JsonStream stream_;
    /// This is the end of the last token that was taken.
    std::size_t at_ = 0;
    int line_ = 1;
    /// An offset in this line, less this, is its column.
    std::ptrdiff_t beforeLine_ = -1;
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
