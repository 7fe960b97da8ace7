#include "core/text/canvas_wrap.h"

#include <algorithm>

#include "core/text/characters.h"

namespace quadshot {
namespace {

/// Digits, and the letters of the Latin and Cyrillic alphabets.
bool isWordCharacter(char32_t code) {
    const auto within = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
    return within('0', '9') || within('A', 'Z') || within('a', 'z') ||
           (within(0xC0, 0x17F) && code != 0xD7 && code != 0xF7) || within(0x400, 0x45F);
}

bool isClosingPunctuation(char32_t code) {
    constexpr std::u32string_view marks = U"!,.:;'}]%?>、‘“》？。，！";
    return marks.find(code) != std::u32string_view::npos;
}

/// Where the word that ends at `end` starts; `end` itself if none does.
std::size_t wordStart(std::u32string_view text, std::size_t end) {
    while (end > 0 && isWordCharacter(text[end - 1])) --end;
    return end;
}

/// How many characters of the paragraph go on its first line: at least one.
std::size_t firstLineLength(std::u32string_view text, std::span<const float> advances, float room) {
    std::size_t end = 0;
    for (float used = 0; end < text.size() && used + advances[end] <= room; ++end) used += advances[end];
    if (end == text.size()) return end;
    const auto keepWordWhole = [&] {
        if (isWordCharacter(text[end]) && wordStart(text, end) > 0) end = wordStart(text, end);
    };
    keepWordWhole();
    if (end > 0 && isClosingPunctuation(text[end]) && !isSpace(text[end - 1])) {
        // The word or the character before it goes down with it.
        end = std::max<std::size_t>(std::min(wordStart(text, end), end - 1), 1);
    }
    return std::max<std::size_t>(end, 1);
}

}  // namespace

std::vector<std::u32string_view> wrapCanvasText(std::u32string_view text, std::span<const float> advances,
                                                float fontSize, float limit) {
    std::vector<std::u32string_view> lines;
    for (std::size_t start = 0; start <= text.size(); ++start) {
        const std::size_t end = std::min(text.find(U'\n', start), text.size());
        bool isFirst = true;
        do {
            std::u32string_view line = text.substr(start, end - start);
            if (limit > 0) line = line.substr(0, firstLineLength(line, advances.subspan(start), limit / fontSize));
            start += line.size();
            // Spaces that come down to a later line take room there, but are not drawn.
            while (!isFirst && !line.empty() && isSpace(line.front())) line.remove_prefix(1);
            if (isFirst || !line.empty()) lines.push_back(line);
            isFirst = false;
        } while (start < end);
    }
    return lines;
}

}  // namespace quadshot
