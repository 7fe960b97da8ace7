#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/text/bidi.h"
#include "core/text/canvas_text.h"

namespace quadshot {

std::u32string_view FontStack::firstLetter(std::u32string_view text) {
    std::size_t length = 1;
    while (length < text.size() && isCombiningMark(text[length])) ++length;
    return text.substr(0, length);
}

const FontFace* FontStack::faceWith(std::u32string_view letter) const {
    const auto isMissing = [](const FontFace::ShapedGlyph& glyph) { return glyph.index == 0; };
    const auto found = std::ranges::find_if(faces, [&](const auto& face) {
        return letter.size() == 1 ? face->glyphIndex(letter[0]) != 0
                                  : std::ranges::none_of(face->shape(letter, 1, false), isMissing);
    });
    return found != faces.end() ? found->get() : nullptr;
}

std::vector<FontStack::Word> FontStack::wordsOf(std::u32string_view line) const {
    std::vector<Word> words;
    for (const TextRun& run : visualRuns(line)) {
        const std::ptrdiff_t first = std::ssize(words);
        const auto append = [&](const FontFace* face, std::u32string_view letter) {
            if (face == nullptr) face = faces.front().get();
            // Nothing is kerned with a space.
            if (std::ssize(words) > first && words.back().face == face && letter[0] != ' ' &&
                words.back().text[0] != ' ') {
                words.back().text = {words.back().text.data(), words.back().text.size() + letter.size()};
            } else {
                words.push_back({face, letter, run.rightToLeft});
            }
        };
        for (std::u32string_view rest = run.text; !rest.empty();) {
            const std::u32string_view letter = firstLetter(rest);
            if (const FontFace* face = faceWith(letter)) {
                append(face, letter);
            } else {
                for (const char32_t& code : letter) append(faceWith({&code, 1}), {&code, 1});
            }
            rest.remove_prefix(letter.size());
        }
        if (run.rightToLeft) std::reverse(words.begin() + first, words.end());
    }
    return words;
}

FontStack::Line FontStack::shape(std::u32string_view text, float size) const {
    Line line;
    for (const Word& word : wordsOf(text)) {
        for (const FontFace::ShapedGlyph& glyph : word.face->shape(word.text, size, word.rightToLeft)) {
            line.glyphs.push_back({word.face, glyph.index, glyph.offset + Vec2(line.width, 0)});
            line.width += glyph.advance;
        }
    }
    return line;
}

std::vector<float> FontStack::advances(std::u32string_view text) const {
    std::vector<float> widths(text.size());
    const auto measure = [&](const Word& word) {
        float* own = widths.data() + (word.text.data() - text.data());
        std::size_t before = 0;
        for (const FontFace::ShapedGlyph& glyph : word.face->shape(word.text, 1, word.rightToLeft)) {
            // HarfBuzz gives half of the kerning of a `kern` table to the second glyph, which it also moves by that.
            const float kerning = !word.rightToLeft && glyph.character != before ? glyph.offset.x : 0;
            own[before] += kerning;
            own[glyph.character] += glyph.advance - kerning;
            before = glyph.character;
        }
    };
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find(U'\n', start), text.size());
        std::ranges::for_each(wordsOf(text.substr(start, end - start)), measure);
    }
    return widths;
}

}  // namespace quadshot
