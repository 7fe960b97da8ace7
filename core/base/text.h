#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostics.h"

namespace quadshot {

/// Bytes that are not UTF-8 become U+FFFD.
std::string validUtf8(std::string_view bytes);
std::u32string toCodePoints(std::string_view bytes);
std::string toUtf8(std::u32string_view codePoints);
std::string_view withoutByteOrderMark(std::string_view text);
constexpr bool startsCharacter(char byte) {
    return (byte & 0xC0) != 0x80;
}

/// Puts users' text on one line, with nothing left in it that a terminal or a CI log would act on.
std::string printable(std::string_view text);
/// Gives the start and the end of a text that is too long for a message.
std::string shortened(std::string_view text);
/// Shortens the text and puts it in double quotes.
std::string inQuotes(std::string_view text);
/// Spells the text as one word of a POSIX shell command.
std::string shellWord(std::string_view text);
/// Gives a text such as "1 node" or "2 nodes".
std::string counted(std::size_t count, std::string_view noun);

/// Replaces each `part`, which must not be empty.
std::string replaced(std::string text, std::string_view part, std::string_view replacement);
std::string lowerCase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator);

/// Reads a finite decimal number, in any locale. Spaces around it and a leading plus are allowed.
std::optional<double> parseNumber(std::string_view text);
/// Reads a whole number that fits an int.
std::optional<int> parseInteger(std::string_view text);

/// Gives the candidate that the word is most likely a slip for. It is empty if none is near.
std::string_view nearestTo(std::string_view word, std::span<const std::string_view> candidates);
/// Gives `; did you mean "x"?` for the nearest candidate, or nothing if none is near.
std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates);

/// `*` and `?` stay within a folder, and `**` spans folders.
bool matchesGlob(std::string_view glob, std::string_view file);

/// This is FNV-1a, which unlike std::hash is the same on every machine.
std::uint64_t stableHash(std::string_view bytes);

/// Gives the position that is reached by reading `text` from `start`. Columns count characters, not bytes.
TextPosition positionAfter(std::string_view text, TextPosition start);
TextPosition positionAt(std::string_view file, std::size_t offset);

}  // namespace quadshot
