#include "core/text/canvas_wrap.h"

#include <algorithm>
#include <cstddef>

#include "core/text/characters.h"

namespace quadshot {
namespace {

bool isWithin(char32_t code, char32_t first, char32_t last) {
    return code >= first && code <= last;
}

bool isOneOf(char32_t code, std::u32string_view list) {
    return list.find(code) != std::u32string_view::npos;
}

bool isAsciiAlphanumeric(char32_t code) {
    return isWithin(code, '0', '9') || isWithin(code, 'A', 'Z') || isWithin(code, 'a', 'z');
}

/// The engine steps over a run of these at once as it fills a line.
bool isSteppedOver(char32_t code) {
    return isAsciiAlphanumeric(code) || isWithin(code, U'А', U'я') || isOneOf(code, U"ÄÖÜßàâäçèéêîôöùûüЁё");
}

/// The engine moves a run of these to the next line whole. Its list lacks many letters, such as å, ë and і.
bool isWordCharacter(char32_t code, const EngineProfile::Text& rules) {
    return isSteppedOver(code) || isWithin(code, U'Ą', U'я') || isOneOf(code, U"ÀÁÂÃÆÈÉÌÍÑÒÓÔÙÚÝáãæìíïñòóõúý") ||
           (rules.keepsVietnameseWords && (isWithin(code, U'Ạ', U'ỹ') || isOneOf(code, U"ÊÕĂă")));
}

/// Tells whether it is a digit, or a letter of a script that has spaces between its words.
bool isSpacedLetter(char32_t code) {
    return isAsciiAlphanumeric(code) || (isWithin(code, 0xC0, 0xDFF) && !isOneOf(code, U"×÷،؛؟।")) ||
           isWithin(code, 0x10A0, 0x10FF) || isWithin(code, 0x1E00, 0x1FFF);
}

bool isClosingPunctuation(char32_t code) {
    return isOneOf(code, U"!,.:;'}]%?>、‘“》？。，！");
}

/// Breaks a text with no line feed. Like the engine, it measures a line as all that is left less what would follow.
class ParagraphWrapper {
public:
    ParagraphWrapper(std::u32string_view text, std::span<const float> advances, double room,
                     const EngineProfile::Text& rules)
        : text_(text), room_(room), rules_(rules), widthFrom_(text.size() + 1), steps_(text.size() + 1, 1) {
        for (std::size_t at = text.size(); at-- > 0;) {
            widthFrom_[at] = widthFrom_[at + 1] + static_cast<double>(advances[at]);
            const bool continues = at + 1 < text.size() && isSteppedOver(text[at]) && isSteppedOver(text[at + 1]);
            // From a space, the engine steps by the length of the next word, and so lands inside it.
            if (isSpace(text[at]) || continues) steps_[at] = steps_[at + 1] + (continues ? 1 : 0);
        }
    }

    void appendTo(std::vector<std::u32string_view>& lines) {
        do {
            const std::size_t length =
                widthFrom_[start_] > room_ && rest().size() > 1 ? keepingWords(lengthThatFits()) : rest().size();
            const std::u32string_view line = rest().substr(0, length);
            if (start_ == 0) {
                lines.push_back(line);
            } else if (const std::u32string_view kept = trimmedLine(line); !kept.empty()) {
                lines.push_back(kept);
            }
            start_ += length;
        } while (start_ < text_.size());
    }

private:
    std::u32string_view rest() const { return text_.substr(start_); }

    double widthOf(std::size_t length) const { return widthFrom_[start_] - widthFrom_[start_ + length]; }

    /// Guesses from the mean width of a character, goes back until the line fits, and then goes forward by words.
    std::size_t lengthThatFits() const {
        const auto scaledToFit = [&](std::size_t length) {
            return static_cast<std::size_t>(static_cast<double>(length) * room_ / widthOf(length));
        };
        std::size_t length = scaledToFit(rest().size());
        for (int step = 0; step < rules_.wrapSteps && widthOf(length) > room_; ++step) length = scaledToFit(length);
        for (int step = 1; step < rules_.wrapSteps; ++step) {
            const std::size_t longer = std::min(length + steps_[start_ + length], rest().size());
            if (widthOf(longer) > room_) break;
            length = longer;
        }
        return std::clamp<std::size_t>(length, 1, rest().size() - 1);
    }

    /// Finds where the word that ends at `end` starts. It gives `end` itself if no word ends there.
    std::size_t wordStart(std::size_t end) const { return lastWordStart(rest().substr(0, end), rules_); }

    std::size_t keepingWords(std::size_t length) const {
        // The word or the character before closing punctuation goes down with it.
        if (isClosingPunctuation(rest()[length]) && !isSpace(rest()[length - 1]))
            length = std::max<std::size_t>(std::min(wordStart(length), length - 1), 1);
        return isWordCharacter(rest()[length], rules_) && wordStart(length) > 0 ? wordStart(length) : length;
    }

    std::u32string_view trimmedLine(std::u32string_view line) const {
        while (!line.empty() && isSpace(line.front())) line.remove_prefix(1);
        while (rules_.trimsLineEnds && !line.empty() && isSpace(line.back())) line.remove_suffix(1);
        return line;
    }

    std::u32string_view text_;
    double room_;
    const EngineProfile::Text& rules_;
    std::vector<double> widthFrom_;
    std::vector<std::size_t> steps_;
    std::size_t start_ = 0;
};

}  // namespace

std::vector<std::u32string_view> wrapCanvasText(std::u32string_view text, std::span<const float> advances,
                                                float fontSize, float limit, const EngineProfile::Text& rules) {
    // The slack is in pixels. It keeps the rounding of advances from breaking a line that fits exactly.
    constexpr float slack = 0.001F;
    std::vector<std::u32string_view> lines;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
        end = std::min(text.find(U'\n', start), text.size());
        const std::u32string_view paragraph = text.substr(start, end - start);
        if (limit > 0) {
            ParagraphWrapper(paragraph, advances.subspan(start), static_cast<double>((limit + slack) / fontSize), rules)
                .appendTo(lines);
        } else {
            lines.push_back(paragraph);
        }
    }
    return lines;
}

std::size_t lastWordStart(std::u32string_view text, const EngineProfile::Text& rules) {
    while (!text.empty() && isWordCharacter(text.back(), rules)) text.remove_suffix(1);
    return text.size();
}

std::u32string_view firstCutWord(std::u32string_view text, std::span<const std::u32string_view> lines) {
    for (const std::u32string_view line : lines) {
        const auto cut = static_cast<std::size_t>(line.data() - text.data());
        if (cut == 0 || line.empty() || !isSpacedLetter(text[cut - 1]) || !isSpacedLetter(text[cut])) continue;
        std::size_t start = cut;
        std::size_t end = cut;
        while (start > 0 && isSpacedLetter(text[start - 1])) --start;
        while (end < text.size() && isSpacedLetter(text[end])) ++end;
        return text.substr(start, end - start);
    }
    return {};
}

}  // namespace quadshot
