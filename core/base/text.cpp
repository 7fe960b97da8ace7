#include "core/base/text.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>

#include <fast_float/fast_float.h>
#include <fmt/core.h>
#include <utf8.h>

namespace quadshot {
namespace {

/// Counts the edits between two words, where swapping two neighbours counts as one.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> current(to.size() + 1);
    std::iota(current.begin(), current.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        older.swap(previous);
        previous.swap(current);
        current[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, previous[j - 1] + (from[i - 1] != to[j - 1])});
            const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            if (swapped) current[j] = std::min(current[j], older[j - 2] + 1);
        }
    }
    return current.back();
}

/// Gives a shell word in plain ASCII for any bytes. It does without $'...', which Debian's sh lacks.
std::string spelledByPrintf(std::string_view text) {
    std::string ending;
    // A substitution drops the newlines at its end, so those come from IFS, whose third character is one.
    for (; text.ends_with('\n'); text.remove_suffix(1)) ending += "${IFS#??}";
    std::string format;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool isPlain =
            std::isalnum(byte) != 0 || c == '/' || c == '.' || c == '_' || (c == '-' && !format.empty());
        format += isPlain ? std::string(1, c) : fmt::format("\\{:03o}", byte);
    }
    return "\"$(printf '" + format + "')" + ending + '"';
}

}  // namespace

std::string validUtf8(std::string_view bytes) {
    // A page holds megabytes of base64, and this loop is vectorised.
    unsigned char allBits = 0;
    for (const char byte : bytes) allBits |= static_cast<unsigned char>(byte);
    if (allBits < 0x80) return std::string(bytes);
    std::string text;
    utf8::unchecked::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
    return text;
}

std::u32string toCodePoints(std::string_view bytes) {
    return utf8::utf8to32(validUtf8(bytes));
}

std::string toUtf8(std::u32string_view codePoints) {
    std::string text;
    utf8::unchecked::utf32to8(codePoints.begin(), codePoints.end(), std::back_inserter(text));
    return validUtf8(text);
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(utf8::starts_with_bom(text.begin(), text.end()) ? sizeof utf8::bom : 0);
}

std::string printable(std::string_view text) {
    std::string safe;
    for (const char32_t code : toCodePoints(text)) {
        const bool isControl = code < 0x20 || (code >= 0x7f && code < 0xa0);
        // GitHub's and Azure's runners obey "##[error]" and "##vso[...]" anywhere in a line.
        const bool opensLogCommand = code == '[' && (safe.ends_with("##") || safe.ends_with("##vso"));
        if (code == '\n') {
            safe += "\\n";
        } else if (isControl || opensLogCommand) {
            safe += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
        } else if (code == 0xFFFE || code == 0xFFFF) {
            safe += fmt::format("\\u{:04x}", static_cast<unsigned>(code));  // XML has no way to hold these two.
        } else {
            utf8::append(code, safe);
        }
    }
    if (trimmed(safe).starts_with("::")) safe.replace(safe.find(':'), 1, "\\x3a");
    return safe;
}

std::string shortened(std::string_view text) {
    constexpr std::size_t kept = 120;
    if (text.size() <= 2 * kept + 3) return std::string(text);
    // Each cut moves to the start of a character, which in valid UTF-8 is within three bytes.
    constexpr std::size_t maxContinuationBytes = 3;
    std::size_t headEnd = kept;
    std::size_t tailStart = text.size() - kept;
    for (std::size_t i = 0; i < maxContinuationBytes; ++i) {
        if (!startsCharacter(text[headEnd])) --headEnd;
        if (!startsCharacter(text[tailStart])) ++tailStart;
    }
    return fmt::format("{}...{}", text.substr(0, headEnd), text.substr(tailStart));
}

std::string inQuotes(std::string_view text) {
    std::string quoted = "\"";
    // A NUL would end the message of an exception.
    for (const char c : shortened(text)) quoted += c == '\0' ? std::string("\\x00") : std::string(1, c);
    return quoted + '"';
}

std::string shellWord(std::string_view text) {
    const auto isPlain = [](unsigned char c) {
        return std::isalnum(c) || std::string_view("_-./:=,@+").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) return std::string(text);
    if (printable(text) != text) return spelledByPrintf(text);
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
    std::string result;
    std::size_t start = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, start)) {
        result.append(text, start, at - start).append(replacement);
        start = at + part.size();
    }
    return start == 0 ? std::move(text) : std::move(result.append(text, start));
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
        parts.push_back(text.substr(0, end));
    }
    parts.push_back(text);
    return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

std::optional<int> parseInteger(std::string_view text) {
    const std::optional<double> value = parseNumber(text);
    if (!value || *value != std::floor(*value) || std::abs(*value) > 2e9) return std::nullopt;
    return static_cast<int>(*value);
}

std::string_view nearestTo(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t longestCompared = 100;
    if (word.empty() || word.size() > longestCompared) return "";
    const std::string lowerWord = lowerCase(trimmed(word));
    std::size_t best = word.size() == 1 ? 1 : std::max<std::size_t>(word.size() / 3, 1) + 1;
    std::string_view nearest;
    for (const std::string_view candidate : candidates) {
        if (candidate.size() > longestCompared || candidate == word) continue;
        const std::string lowerCandidate = lowerCase(candidate);
        const bool abbreviates = lowerWord.size() >= 3 && lowerCandidate.find(lowerWord) != std::string::npos;
        std::size_t distance = editDistance(lowerWord, lowerCandidate);
        if (abbreviates && nearest.empty()) distance = std::min(distance, best - 1);
        if (distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string_view nearest = nearestTo(word, candidates);
    return nearest.empty() ? "" : fmt::format("; did you mean {}?", inQuotes(nearest));
}

bool matchesGlob(std::string_view glob, std::string_view file) {
    const std::u32string wholePattern = toCodePoints(glob);
    const std::u32string path = toCodePoints(file);
    std::u32string_view pattern = wholePattern;
    // Each reached[i] says whether the pattern so far can match the first i characters. Nothing backtracks, so no
    // pattern is slow.
    std::vector<bool> reached(path.size() + 1);
    reached[0] = true;
    while (!pattern.empty()) {
        const std::size_t length = pattern.starts_with(U"**/") ? 3 : pattern.starts_with(U"**") ? 2 : 1;
        const char32_t symbol = pattern[0];
        std::vector<bool> next(path.size() + 1);
        next[0] = symbol == '*' && reached[0];
        bool reachedEarlier = reached[0];
        for (std::size_t i = 1; i <= path.size(); ++i) {
            const bool isSlash = path[i - 1] == '/';
            if (length > 1) {
                next[i] = reached[i] || (reachedEarlier && (length == 2 || isSlash));
            } else if (symbol == '*') {
                next[i] = reached[i] || (next[i - 1] && !isSlash);
            } else {
                next[i] = reached[i - 1] && (symbol == '?' ? !isSlash : symbol == path[i - 1]);
            }
            reachedEarlier = reachedEarlier || reached[i];
        }
        reached = std::move(next);
        pattern.remove_prefix(length);
    }
    return reached.back();
}

std::uint64_t stableHash(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return hash ^ (hash >> 32U);
}

TextPosition positionAfter(std::string_view text, TextPosition start) {
    for (const char c : text) {
        if (c == '\n') {
            start = {start.line + 1, 1};
        } else if (startsCharacter(c)) {
            ++start.column;
        }
    }
    return start;
}

TextPosition positionAt(std::string_view file, std::size_t offset) {
    return positionAfter(withoutByteOrderMark(file.substr(0, offset)), {1, 1});
}

}  // namespace quadshot
