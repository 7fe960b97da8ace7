#include "core/assets/table_module.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/text.h"

namespace quadshot {
namespace {

class ModuleReader {
public:
    explicit ModuleReader(const Source& source) : file_(source.file), text_(withoutByteOrderMark(source.bytes)) {}

    Json read() {
        std::optional<Json> table;
        bool hasEmptyOne = false;
        for (bool expectsValue = false; skipBlanks();) {
            if (expectsValue && peek() == '{') {
                Json object = readValue(0);
                expectsValue = false;
                // Modules first make the global that will hold the table: `window.i18n = {languages: {}}`.
                if (!holdsText(object)) {
                    hasEmptyOne = true;
                    continue;
                }
                if (table)
                    throw InputError({file_, object.position}, "a second table begins here; a module may hold one");
                table = std::move(object);
            } else if (isQuote(peek())) {
                readText();
                expectsValue = false;
            } else if (const std::string_view word = readWord(); !word.empty()) {
                const bool wraps = expectsValue && (word == "Object" || word == "freeze");
                expectsValue = wraps || word == "default";
            } else {
                const char mark = text_[at_++];
                expectsValue = mark == '=' || (expectsValue && (mark == '(' || mark == '.'));
            }
        }
        if (!table && !hasEmptyOne) fail("the module has no table, such as `export default {...}`");
        return table ? std::move(*table) : Json(Json::Object{});
    }

private:
    static bool isQuote(char c) { return c == '"' || c == '\'' || c == '`'; }

    static bool holdsText(const Json& json) {
        return json.isText() || std::ranges::any_of(json.items(), holdsText) ||
               std::ranges::any_of(json.members(), [](const Json::Member& each) { return holdsText(each.value); });
    }

    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    TextPosition position() {
        position_ = positionAfter(text_.substr(counted_, at_ - counted_), position_);
        counted_ = at_;
        return position_;
    }

    [[noreturn]] void fail(const std::string& message) { throw InputError({file_, position()}, message); }

    [[noreturn]] void failExpecting(const std::string& what) {
        fail(at_ == text_.size() ? "the file ends inside the table"
                                 : "expected " + what + "; the table must be a plain object, as no code is run");
    }

    /// Returns whether anything follows.
    bool skipBlanks() {
        while (at_ < text_.size()) {
            const std::string_view rest = text_.substr(at_);
            if (rest.starts_with("//")) {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            } else if (rest.starts_with("/*")) {
                const std::size_t end = rest.find("*/", 2);
                if (end == std::string_view::npos) fail("the comment has no end");
                at_ += end + 2;
            } else if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) {
                ++at_;
            } else {
                return true;
            }
        }
        return false;
    }

    bool take(char mark) {
        if (!skipBlanks() || peek() != mark) return false;
        ++at_;
        return true;
    }

    std::string_view readWord(std::string_view alsoAllowed = "") {
        const std::size_t start = at_;
        for (; at_ < text_.size(); ++at_) {
            const auto byte = static_cast<unsigned char>(peek());
            if (std::isalnum(byte) == 0 && byte != '_' && byte != '$' && byte < 0x80 &&
                alsoAllowed.find(peek()) == std::string_view::npos)
                break;
        }
        return text_.substr(start, at_ - start);
    }

    char32_t readHex(std::size_t count) {
        const std::string_view digits = text_.substr(at_, count);
        std::uint32_t code = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        if (error != std::errc{} || digits.size() != count || end != digits.data() + count || code > 0x10FFFF)
            fail("the escape is not a character's number");
        at_ += count;
        return code;
    }

    char32_t readCodePoint() {
        if (peek() == '{') {
            ++at_;
            const char32_t code = readHex(text_.find('}', at_) - at_);
            ++at_;
            return code;
        }
        const char32_t high = readHex(4);
        if ((high & 0xFC00U) != 0xD800 || !text_.substr(at_).starts_with("\\u")) return high;
        at_ += 2;
        return 0x10000U + ((high & 0x3FFU) << 10U) + (readHex(4) & 0x3FFU);
    }

    std::string readEscape() {
        const char letter = text_[at_++];
        if (letter == 'u' || letter == 'x')
            return toUtf8(std::u32string(1, letter == 'u' ? readCodePoint() : readHex(2)));
        if (letter == '\r' && peek() == '\n') ++at_;
        if (letter == '\r' || letter == '\n') return "";
        const std::size_t known = std::string_view("ntrbfv").find(letter);
        return {known == std::string_view::npos ? letter : std::string_view("\n\t\r\b\f\v")[known]};
    }

    std::string readText() {
        const char quote = text_[at_++];
        std::string text;
        while (peek() != quote) {
            if (at_ + 1 >= text_.size() || (peek() == '\n' && quote != '`')) fail("the text has no closing quote");
            if (quote == '`' && text_.substr(at_).starts_with("${")) failExpecting("a text with no ${...} in it");
            const char c = text_[at_++];
            if (c == '\\') {
                text += readEscape();
            } else if (c != '\r') {
                text += c;
            }
        }
        ++at_;
        return validUtf8(text);
    }

    Json readJoinedTexts() {
        std::string text = readText();
        while (take('+')) {
            if (!skipBlanks() || !isQuote(peek())) failExpecting("a text");
            text += readText();
        }
        return text;
    }

    Json readObject(int depth) {
        Json::Object members;
        while (!take('}')) {
            const TextPosition keyPosition = position();
            const bool isQuoted = isQuote(peek());
            std::string key = isQuoted ? readText() : std::string(readWord());
            if (key.empty() && !isQuoted) failExpecting("a key");
            if (!take(':')) failExpecting("a colon");
            members.push_back({std::move(key), readValue(depth + 1), keyPosition});
            if (!take(',') && peek() != '}') failExpecting("a comma or }");
        }
        return members;
    }

    Json readArray(int depth) {
        Json::Array items;
        while (!take(']')) {
            items.push_back(readValue(depth + 1));
            if (!take(',') && peek() != ']') failExpecting("a comma or ]");
        }
        return items;
    }

    Json readLiteral() {
        const std::size_t start = at_;
        const std::string_view word = readWord(".-");
        if (word == "null" || word == "undefined") return {};
        if (word == "true" || word == "false") return word == "true";
        if (const std::optional<double> number = parseNumber(word)) return *number;
        at_ = start;
        failExpecting("a text, a number, a list or an object");
    }

    Json readValue(int depth) {
        constexpr int deepest = 100;
        skipBlanks();
        if (depth > deepest) fail("the table is nested more than " + std::to_string(deepest) + " deep");
        const TextPosition start = position();
        Json value = take('{')         ? readObject(depth)
                     : take('[')       ? readArray(depth)
                     : isQuote(peek()) ? readJoinedTexts()
                                       : readLiteral();
        value.position = start;
        return value;
    }

    std::string file_;
    std::string_view text_;
    std::size_t at_ = 0;
    /// `position_` is that of this offset.
    std::size_t counted_ = 0;
    TextPosition position_{1, 1};
};

}  // namespace

bool isScriptModule(const Path& file) {
    const std::string extension = lowerCase(file.extension().string());
    return extension == ".js" || extension == ".ts" || extension == ".mjs" || extension == ".cjs";
}

Json parseTableModule(const Source& source) {
    return ModuleReader(source).read();
}

}  // namespace quadshot
